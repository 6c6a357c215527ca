#include "first_record.h"

#include <stdlib.h>

#include "signed_message.h"

typedef struct nist_record {
  uint8_t message[PQSB_NIST_MESSAGE_STEP];
  uint8_t* public_key;
  uint8_t* secret_key;
  uint8_t* signature;
  size_t signature_bytes;
  uint8_t* signed_message;
} nist_record;

/* A module's source of randomness takes no context. */
static struct {
  uint8_t seed[PQSB_DRBG_SEED_BYTES];
  pqsb_drbg state;
} generator;

void start_first_record(uint8_t message[PQSB_NIST_MESSAGE_STEP]) {
  pqsb_nist_inputs(0, generator.seed, message);
  pqsb_drbg_init(&generator.state, generator.seed);
}

void first_record_random(uint8_t* out, size_t length) { pqsb_drbg_generate(&generator.state, out, length); }

static bool has_digest(const pqsb_scheme* scheme, const nist_record* made, signed_layout layout,
                       const char* sha256_hex) {
  const size_t signed_bytes = join_signed_message(made->signed_message, layout, made->signature,
                                                  made->signature_bytes, made->message, sizeof made->message);
  pqsb_record* record = pqsb_record_begin();
  pqsb_record_number(record, "count", 0);
  pqsb_record_bytes(record, "seed", generator.seed, sizeof generator.seed);
  pqsb_record_number(record, "mlen", sizeof made->message);
  pqsb_record_bytes(record, "msg", made->message, sizeof made->message);
  pqsb_record_bytes(record, "pk", made->public_key, scheme->public_key_bytes);
  pqsb_record_bytes(record, "sk", made->secret_key, scheme->secret_key_bytes);
  pqsb_record_number(record, "smlen", signed_bytes);
  pqsb_record_bytes(record, "sm", made->signed_message, signed_bytes);
  return pqsb_record_end(record, sha256_hex);
}

static const char* reproduce(const pqsb_scheme* scheme, nist_record* made, bool falcon_layout,
                             const char* sha256_hex) {
  start_first_record(made->message);
  if (scheme->keygen(scheme->context, made->public_key, made->secret_key) != PQSB_OK ||
      scheme->sign(scheme->context, made->signature, &made->signature_bytes, made->message,
                   sizeof made->message, made->secret_key) != PQSB_OK) {
    return "key generation or signing failed on NIST's first record";
  }
  const bool known = falcon_layout ? has_digest(scheme, made, FALCON_SPLIT, sha256_hex)
                                   : has_digest(scheme, made, SIGNATURE_FIRST, sha256_hex) ||
                                         has_digest(scheme, made, MESSAGE_FIRST, sha256_hex);
  if (!known) return "the keys and signature of NIST's first record do not have the digest that they should";
  const int verified = scheme->verify(scheme->context, made->signature, made->signature_bytes, made->message,
                                      sizeof made->message, made->public_key);
  return verified == PQSB_OK ? NULL : "the signature of NIST's first record was rejected";
}

const char* check_first_record(const pqsb_scheme* scheme, bool falcon_layout, const char* sha256_hex) {
  nist_record made = {
      .public_key = malloc(scheme->public_key_bytes),
      .secret_key = malloc(scheme->secret_key_bytes),
      .signature = malloc(scheme->max_signature_bytes),
      .signature_bytes = scheme->max_signature_bytes,
      .signed_message =
          malloc(scheme->max_signature_bytes + PQSB_NIST_MESSAGE_STEP + SIGNED_MESSAGE_OVERHEAD),
  };
  const bool allocated = made.public_key && made.secret_key && made.signature && made.signed_message;
  const char* problem = allocated ? reproduce(scheme, &made, falcon_layout, sha256_hex) : "out of memory";
  free(made.public_key);
  free(made.secret_key);
  free(made.signature);
  free(made.signed_message);
  return problem;
}
