/* Ethereum's hash: SHA3-256 with Keccak's original padding, which OpenSSL lacks before 3.2. */
#ifndef PQSB_SECP256K1_KECCAK256_H
#define PQSB_SECP256K1_KECCAK256_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

enum { KECCAK256_BYTES = 32 };

void keccak256(uint8_t* digest, const uint8_t* message, size_t message_bytes);

#ifdef __cplusplus
}
#endif

#endif
