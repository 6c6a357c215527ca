/* What Falcon as it is specified shares with its mode of key recovery. */
#ifndef PQSB_ALGORAND_FALCON_PARAMETER_SET_H
#define PQSB_ALGORAND_FALCON_PARAMETER_SET_H

#include <falcon.h>
#include <stdbool.h>

#include "pqsb_module.h"

enum { SALT_BYTES = 40, CODE_AT = 1 + SALT_BYTES, SIGNATURE_HEADER = 0x30 };

typedef struct parameter_set {
  const char* name;
  unsigned logn;
  bool padded;
  const char* record_sha256; /* of the first record of its known-answer file */
  pqsb_random_fn random;
} parameter_set;

static inline int status(bool succeeded) { return succeeded ? PQSB_OK : PQSB_FAILED; }

/* Draws a salt and then a seed, as NIST's version does. `hash` has taken the salt and the message. */
void start_signing(const parameter_set* set, uint8_t* salt, shake256_context* hash, shake256_context* sampler,
                   const uint8_t* message, size_t message_bytes);

/* Each fills in the sizes and the functions. Key recovery is for Falcon-512. */
void describe_plain(parameter_set* set, pqsb_scheme* scheme);
void describe_key_recovery(parameter_set* set, pqsb_scheme* scheme);

#endif
