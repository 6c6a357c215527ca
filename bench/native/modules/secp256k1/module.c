#include <stdlib.h>
#include <string.h>

#include "library.h"

const char* pqsb_open(uint32_t abi_version, const char* algorithm, pqsb_random_fn random,
                      pqsb_scheme* scheme) {
  if (abi_version != PQSB_ABI_VERSION) {
    return "the module was built for another version of the harness";
  }
  if (strcmp(algorithm, "ecdsa") == 0) {
    describe_ecdsa(scheme);
  } else if (strcmp(algorithm, "ecdsa-recovery") == 0) {
    describe_recovery(scheme);
  } else if (strcmp(algorithm, "schnorr") == 0) {
    describe_schnorr(scheme);
  } else {
    return "libsecp256k1 has only the algorithms 'ecdsa', 'ecdsa-recovery' and 'schnorr'";
  }

  curve* self = malloc(sizeof *self);
  void* space = malloc(SECP(context_preallocated_size)(SECP256K1_CONTEXT_NONE));
  if (self == NULL || space == NULL) {
    free(self);
    free(space);
    return "out of memory";
  }
  self->library = SECP(context_preallocated_create)(space, SECP256K1_CONTEXT_NONE);
  self->random = random;

  scheme->library = "libsecp256k1 " SECP_VERSION;
#ifdef USE_ASM_X86_64
  scheme->backend = "x86-64 assembly";
#else
  scheme->backend = "portable";
#endif
  scheme->compiler = PQSB_COMPILER;
  scheme->flags = PQSB_BUILD_FLAGS;
  scheme->secret_key_bytes = SECRET_KEY_BYTES;
  scheme->context = self;
  return NULL;
}
