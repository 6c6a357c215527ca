/* The interface between the harness and one implementation, which is a shared library.
 *
 * A module exports the two symbols at the end of this file and nothing else. Functions that return
 * int return PQSB_OK on success. No exception or panic may cross this interface.
 *
 * A module refuses every version but the one that it was built for.
 */
#ifndef PQSB_MODULE_H
#define PQSB_MODULE_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

enum { PQSB_ABI_VERSION = 2, PQSB_PREPARED_KEY_ALIGNMENT = 64 };
enum { PQSB_OK = 0, PQSB_FAILED = 1 };

/* Fills `out` from the harness's seeded stream. A module has no other source of randomness. */
typedef void (*pqsb_random_fn)(uint8_t* out, size_t length);

/* One signature of a batch, with what `verify` or `verify_prepared` would be given. */
typedef struct pqsb_batch_item {
  const uint8_t* signature;
  size_t signature_bytes;
  const uint8_t* message;
  size_t message_bytes;
  const uint8_t* public_key; /* not to be read if `prepared` is set */
  const void* prepared;      /* NULL, or a prepared key to use instead */
} pqsb_batch_item;

/* One parameter set. Its strings and `context` live until the process ends; buffers are unaligned. */
typedef struct pqsb_scheme {
  const char* library;      /* name and version, such as "liboqs 0.13.0" */
  const char* backend;      /* the code that really runs, such as "avx2", "neon" or "portable" */
  const char* hash_backend; /* the same for the hash inside the scheme */
  const char* compiler;
  const char* flags;

  size_t public_key_bytes;
  size_t secret_key_bytes; /* may be 0 in a module that only verifies */
  size_t max_signature_bytes;
  uint64_t signatures_per_key; /* 0 unless the scheme is stateful */
  size_t prepared_key_bytes;   /* 0 unless `prepare` and `verify_prepared` are set */

  void* context; /* the first argument of every function below */

  /* A module that only verifies leaves both `keygen` and `sign` NULL. */
  int (*keygen)(void* context, uint8_t* public_key, uint8_t* secret_key);

  /* All of a stateful signer's state is in `secret_key`, which it advances. An exhausted key fails. */
  int (*sign)(void* context, uint8_t* signature, size_t* signature_bytes, const uint8_t* message,
              size_t message_bytes, uint8_t* secret_key);

  /* Starts from wire bytes, survives any input of any length, and may run in many threads at once. */
  int (*verify)(void* context, const uint8_t* signature, size_t signature_bytes, const uint8_t* message,
                size_t message_bytes, const uint8_t* public_key);

  /* Optional. `prepared` is plain data, aligned to PQSB_PREPARED_KEY_ALIGNMENT. */
  int (*prepare)(void* context, void* prepared, const uint8_t* public_key);
  int (*verify_prepared)(void* context, const uint8_t* signature, size_t signature_bytes,
                         const uint8_t* message, size_t message_bytes, const void* prepared);

  /* Stateful schemes only: the one-time index that a signature spends. */
  int (*signature_index)(void* context, const uint8_t* signature, size_t signature_bytes, uint64_t* index);

  /* Optional. Checks a signed message in the form of NIST's known-answer files, and that it holds
   * `message`. Without it, the harness takes the signature to stand before or after the message. */
  int (*verify_signed_message)(void* context, const uint8_t* signed_message, size_t signed_bytes,
                               const uint8_t* message, size_t message_bytes, const uint8_t* public_key);

  /* Checks answers that came from elsewhere; NULL where there are none. Returns NULL, or what differed. */
  const char* (*check_known_answers)(void* context);
  const char* known_answers; /* where they came from, or NULL */

  /* Optional. Sets `accepted[i]` to 1 if item i is valid and to 0 if not, for any count (0 too) and any mix
   * of keys, prepared keys and lengths. It survives any input, and may run in many threads at once, so it
   * must not draw from the harness's stream. */
  void (*verify_batch)(void* context, const pqsb_batch_item* items, size_t count, uint8_t* accepted);
  size_t batch_size; /* the count at which batches are efficient; 0 unless `verify_batch` is set */

  /* Optional, and only with prepared keys. `aggregate` joins `count` signatures on one message, at least
   * one, into at most `max_signature_bytes`. `verify_aggregate` checks that exactly the `count` keys signed
   * `message`, and rejects a count of 0. Each key's owner is taken to have proved possession of it. */
  int (*aggregate)(void* context, uint8_t* aggregate, size_t* aggregate_bytes,
                   const uint8_t* const* signatures, const size_t* signature_bytes, size_t count);
  int (*verify_aggregate)(void* context, const uint8_t* aggregate, size_t aggregate_bytes,
                          const uint8_t* message, size_t message_bytes, const void* const* prepared,
                          size_t count);

  /* Optional: `verify` under a context string of up to 255 bytes, in a scheme that has one. All the other
   * functions use the empty string. It serves known-answer files, and is never timed. */
  int (*verify_with_context)(void* context, const uint8_t* signature, size_t signature_bytes,
                             const uint8_t* message, size_t message_bytes, const uint8_t* context_string,
                             size_t context_bytes, const uint8_t* public_key);
} pqsb_scheme;

#define PQSB_EXPORT __attribute__((visibility("default")))

/* The CPU features that the code was compiled for, separated by spaces and named as Linux names them.
 * It is data, so that the harness can refuse a module before calling into it. */
PQSB_EXPORT extern const char pqsb_required_features[];

/* Fills the zeroed `scheme` for `algorithm`. Returns NULL, or the reason why it cannot. */
PQSB_EXPORT const char* pqsb_open(uint32_t abi_version, const char* algorithm, pqsb_random_fn random,
                                  pqsb_scheme* scheme);

#ifdef __cplusplus
}
#endif

#endif
