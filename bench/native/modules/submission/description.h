/* What every submission says of itself. Which of its code paths it takes is its own secret, so the back end
 * claims no more than this. The harness knows a submission by the first word of `library`. */
#ifndef PQSB_SUBMISSION_DESCRIPTION_H
#define PQSB_SUBMISSION_DESCRIPTION_H

#include "pqsb_build.h"
#include "pqsb_module.h"

static inline void pqsb_describe_submission(pqsb_scheme* scheme, const char* library) {
  scheme->library = library;
  scheme->signatures_per_key = SIGNATURES_PER_KEY;
  scheme->backend = PQSB_DECLARED_FEATURES[0] ? "as submitted, for " PQSB_DECLARED_FEATURES : "as submitted";
  scheme->hash_backend = "as submitted";
  scheme->compiler = PQSB_COMPILER;
  scheme->flags = PQSB_BUILD_FLAGS;
}

#endif
