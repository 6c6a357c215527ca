/* libsecp256k1, whatever prefix its symbols carry, and what its schemes share. */
#ifndef PQSB_SECP256K1_LIBRARY_H
#define PQSB_SECP256K1_LIBRARY_H

#include <secp256k1.h>
#include <secp256k1_extrakeys.h>
#include <secp256k1_preallocated.h>
#include <secp256k1_recovery.h>
#include <secp256k1_schnorrsig.h>

#include "pqsb_module.h"

#define SECP_JOIN(prefix, name) prefix##_##name
#define SECP_EXPAND(prefix, name) SECP_JOIN(prefix, name)
#define SECP(name) SECP_EXPAND(SECP_PREFIX, name)

enum { SECRET_KEY_BYTES = 32 };

typedef struct curve {
  const SECP(context) * library;
  pqsb_random_fn random;
} curve;

static inline int status(int succeeded) { return succeeded ? PQSB_OK : PQSB_FAILED; }

void describe_ecdsa(pqsb_scheme* scheme);
void describe_recovery(pqsb_scheme* scheme);
void describe_schnorr(pqsb_scheme* scheme);

#endif
