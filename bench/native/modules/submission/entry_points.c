/* The only file of ours that sees api.h. It is compiled as C or as C++, whichever the three functions are,
 * and with the definitions that the survey chose. */
#include "entry_points.h"

#include <api.h>
#ifdef FUNCTIONS_IN_SIGN_H
#include <sign.h>
#endif

#ifdef NIST_PREFIX
#define PQSB_PASTE(prefix, name) prefix##name
#define PQSB_EXPAND_AND_PASTE(prefix, name) PQSB_PASTE(prefix, name)
#define PQSB_NIST(name) PQSB_EXPAND_AND_PASTE(NIST_PREFIX, name)
#else
#define PQSB_NIST(name) name
#endif

#ifdef API_LACKS_FUNCTIONS
int PQSB_NIST(crypto_sign_keypair)(unsigned char*, unsigned char*);
int PQSB_NIST(crypto_sign)(unsigned char*, unsigned long long*, const unsigned char*, unsigned long long,
                           const unsigned char*);
int PQSB_NIST(crypto_sign_open)(unsigned char*, unsigned long long*, const unsigned char*, unsigned long long,
                                const unsigned char*);
#endif

#ifdef TAKES_CONTEXT
#define PQSB_TAKES_CONTEXT true
#define PQSB_CONTEXT(start, length) (uint8_t*)(start), length,
#else
#define PQSB_TAKES_CONTEXT false
#define PQSB_CONTEXT(start, length)
#endif

/* A length is `size_t` in some submissions and `unsigned long long` in others. Both have 64 bits. */
typedef union pqsb_length {
  size_t as_size;
  unsigned long long as_long_long;
#ifdef __cplusplus
  operator size_t*() { return &as_size; }
  operator unsigned long long*() { return &as_long_long; }
#define PQSB_ADDRESS(length) (length)
#else
#define PQSB_ADDRESS(length) ((void*)&(length))
#endif
} pqsb_length;

const pqsb_api pqsb_submission = {
#ifdef HAS_NAME
    PQSB_NIST(CRYPTO_ALGNAME),
#else
    "unnamed",
#endif
    PQSB_NIST(CRYPTO_PUBLICKEYBYTES), PQSB_NIST(CRYPTO_SECRETKEYBYTES),
    PQSB_NIST(CRYPTO_BYTES),          PQSB_TAKES_CONTEXT,
};

int pqsb_submission_keypair(uint8_t* public_key, uint8_t* secret_key) {
  return PQSB_NIST(crypto_sign_keypair)(public_key, secret_key);
}

/* Inputs lose their const, since not every submission declares it. */
int pqsb_submission_sign(uint8_t* signed_message, size_t* signed_bytes, const uint8_t* message,
                         size_t message_bytes, uint8_t* secret_key) {
  pqsb_length length = {0};
  const int status = PQSB_NIST(crypto_sign)(signed_message, PQSB_ADDRESS(length), (uint8_t*)message,
                                            message_bytes, PQSB_CONTEXT("", 0) secret_key);
  *signed_bytes = length.as_size;
  return status;
}

int pqsb_submission_open(uint8_t* message, size_t* message_bytes, const uint8_t* signed_message,
                         size_t signed_bytes, const uint8_t* context, size_t context_bytes,
                         const uint8_t* public_key) {
  (void)context;
  (void)context_bytes;
  pqsb_length length = {0};
  const int status =
      PQSB_NIST(crypto_sign_open)(message, PQSB_ADDRESS(length), (uint8_t*)signed_message, signed_bytes,
                                  PQSB_CONTEXT(context, context_bytes)(uint8_t*) public_key);
  *message_bytes = length.as_size;
  return status;
}
