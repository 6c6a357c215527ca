/* An adapter for a library that signs and verifies under its own names. Copy this file, replace each name
 * that holds "mylib", and name the copy as `adapter` in configs/additions.yml. docs/submissions.md has the
 * rules.
 *
 * Each function returns true on success. Where the library takes a seed, fill it with adapter_random(out,
 * length).
 *
 * A stateful library keeps all of its state in `sk`: leave out that `const` in adapter_sign, and give the
 * entry `signatures_per_key`.
 */
#include <pqsigbench_adapter.h>

#include "mylib.h"

const adapter_sizes adapter_bytes = {.public_key = MYLIB_PUBLIC_KEY_BYTES,
                                     .secret_key = MYLIB_SECRET_KEY_BYTES,
                                     .signature = MYLIB_SIGNATURE_BYTES};

bool adapter_keypair(uint8_t* pk, uint8_t* sk) { return mylib_keypair(pk, sk) == 0; }

bool adapter_sign(uint8_t* sig, size_t* siglen, const uint8_t* m, size_t mlen, const uint8_t* sk) {
  return mylib_sign(sig, siglen, m, mlen, sk) == 0;
}

bool adapter_verify(const uint8_t* sig, size_t siglen, const uint8_t* m, size_t mlen, const uint8_t* pk) {
  return mylib_verify(sig, siglen, m, mlen, pk) == 0;
}
