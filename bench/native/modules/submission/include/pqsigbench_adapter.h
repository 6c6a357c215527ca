/* What a user's adapter defines, for a library with detached signatures. configs/adapters/template.c is one.
 */
#ifndef PQSIGBENCH_ADAPTER_H
#define PQSIGBENCH_ADAPTER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct adapter_sizes {
  size_t public_key;
  size_t secret_key;
  size_t signature; /* the longest */
} adapter_sizes;

extern const adapter_sizes adapter_bytes;

/* Each returns true on success. `*siglen` starts as the longest signature's length. */
bool adapter_keypair(uint8_t* pk, uint8_t* sk);

/* A stateful library's adapter leaves out the last `const`, and the build then defines this macro. */
#ifdef PQSB_ADAPTER_CHANGES_KEY
bool adapter_sign(uint8_t* sig, size_t* siglen, const uint8_t* m, size_t mlen, uint8_t* sk);
#else
bool adapter_sign(uint8_t* sig, size_t* siglen, const uint8_t* m, size_t mlen, const uint8_t* sk);
#endif

/* It is given signatures of any length up to the longest, and runs in several threads at once. */
bool adapter_verify(const uint8_t* sig, size_t siglen, const uint8_t* m, size_t mlen, const uint8_t* pk);

/* Optional, for known-answer files whose records have a context string. */
bool adapter_verify_with_context(const uint8_t* sig, size_t siglen, const uint8_t* m, size_t mlen,
                                 const uint8_t* ctx, size_t ctxlen, const uint8_t* pk);

/* We define it: the campaign's seeded stream. It has a name of its own, as libraries declare theirs in many
 * ways. */
void adapter_random(uint8_t* out, size_t length);

#ifdef __cplusplus
}
#endif

#endif
