/* ECDSA as Ethereum runs it. An address stands for the key, which verification recovers: `ecrecover`. */
#include <string.h>

#include "keccak256.h"
#include "known_answers.h"
#include "library.h"

enum {
  ADDRESS_BYTES = 20,
  POINT_BYTES = 65,
  /* R and S, and then the parity of the nonce's point. */
  SCALARS_BYTES = 64,
  SIGNATURE_BYTES = SCALARS_BYTES + 1,
};

/* A message of 32 bytes is taken to be a digest already, as the input of `ecrecover` is. */
static const uint8_t* digest_of(uint8_t space[KECCAK256_BYTES], const uint8_t* message,
                                size_t message_bytes) {
  if (message_bytes == KECCAK256_BYTES) return message;
  keccak256(space, message, message_bytes);
  return space;
}

static int write_address(const curve* self, uint8_t* address, const SECP(pubkey) * point) {
  uint8_t encoded[POINT_BYTES];
  uint8_t digest[KECCAK256_BYTES];
  size_t length = sizeof encoded;
  if (!SECP(ec_pubkey_serialize)(self->library, encoded, &length, point, SECP256K1_EC_UNCOMPRESSED)) return 0;
  keccak256(digest, encoded + 1, sizeof encoded - 1);
  memcpy(address, digest + sizeof digest - ADDRESS_BYTES, ADDRESS_BYTES);
  return 1;
}

static int derive_address(const curve* self, uint8_t* address, const uint8_t* secret_key) {
  SECP(pubkey) point;
  return SECP(ec_pubkey_create)(self->library, &point, secret_key) && write_address(self, address, &point);
}

static int keygen(void* context, uint8_t* address, uint8_t* secret_key) {
  const curve* self = context;
  self->random(secret_key, SECRET_KEY_BYTES);
  return status(derive_address(self, address, secret_key));
}

static int sign(void* context, uint8_t* signature, size_t* signature_bytes, const uint8_t* message,
                size_t message_bytes, uint8_t* secret_key) {
  const curve* self = context;
  uint8_t space[KECCAK256_BYTES];
  const uint8_t* digest = digest_of(space, message, message_bytes);
  SECP(ecdsa_recoverable_signature) made;
  int parity = 0;
  const int succeeded =
      SECP(ecdsa_sign_recoverable)(self->library, &made, digest, secret_key, NULL, NULL) &&
      SECP(ecdsa_recoverable_signature_serialize_compact)(self->library, signature, &parity, &made);
  signature[SCALARS_BYTES] = (uint8_t)parity;
  *signature_bytes = SIGNATURE_BYTES;
  return status(succeeded);
}

/* EIP 2 asks this of a transaction. Otherwise anyone could negate S. */
static int has_low_s(const curve* self, const SECP(ecdsa_recoverable_signature) * signature) {
  SECP(ecdsa_signature) plain;
  return SECP(ecdsa_recoverable_signature_convert)(self->library, &plain, signature) &&
         !SECP(ecdsa_signature_normalize)(self->library, NULL, &plain);
}

static int verify(void* context, const uint8_t* signature, size_t signature_bytes, const uint8_t* message,
                  size_t message_bytes, const uint8_t* address) {
  const curve* self = context;
  uint8_t space[KECCAK256_BYTES];
  uint8_t recovered[ADDRESS_BYTES];
  SECP(ecdsa_recoverable_signature) parsed;
  SECP(pubkey) point;
  return status(
      signature_bytes == SIGNATURE_BYTES && signature[SCALARS_BYTES] <= 1 &&
      SECP(ecdsa_recoverable_signature_parse_compact)(self->library, &parsed, signature,
                                                      signature[SCALARS_BYTES]) &&
      has_low_s(self, &parsed) &&
      SECP(ecdsa_recover)(self->library, &point, &parsed, digest_of(space, message, message_bytes)) &&
      write_address(self, recovered, &point) && memcmp(recovered, address, ADDRESS_BYTES) == 0);
}

static const char* check_known_answers(void* context) {
  enum { TRANSACTION_BYTES = 45, EVERY_KEY_BYTE = 0x46 };
  uint8_t secret_key[SECRET_KEY_BYTES];
  uint8_t address[ADDRESS_BYTES];
  uint8_t transaction[TRANSACTION_BYTES];
  uint8_t signature[SIGNATURE_BYTES];
  size_t length = 0;
  memset(secret_key, EVERY_KEY_BYTE, sizeof secret_key);
  if (!derive_address(context, address, secret_key) ||
      !pqsb_equals_hex(address, sizeof address, "9d8a62f656a8d1615c1294fd71e9cfb3e4855a4f")) {
    return "the address is not that of EIP 155's key";
  }
  if (!pqsb_from_hex(
          transaction, sizeof transaction,
          "ec098504a817c800825208943535353535353535353535353535353535353535880de0b6b3a764000080018080") ||
      sign(context, signature, &length, transaction, sizeof transaction, secret_key) != PQSB_OK ||
      !pqsb_equals_hex(signature, length,
                       "28ef61340bd939bc2195fe537567866003e1a15d3c71ff63e1590620aa636276"
                       "67cbe9d8997f761aecb703304b3800ccf555c9f3dc64214b297fb1966a3b6d8300")) {
    return "the signature differs from EIP 155's";
  }
  const int verified = verify(context, signature, length, transaction, sizeof transaction, address);
  return verified == PQSB_OK ? NULL : "EIP 155's signature does not yield its address";
}

void describe_recovery(pqsb_scheme* scheme) {
  scheme->hash_backend = "own Keccak-256: portable";
  scheme->public_key_bytes = ADDRESS_BYTES;
  scheme->max_signature_bytes = SIGNATURE_BYTES;
  scheme->keygen = keygen;
  scheme->sign = sign;
  scheme->verify = verify;
  scheme->check_known_answers = check_known_answers;
  scheme->known_answers = "the example transaction of EIP 155: signature and recovered address";
}
