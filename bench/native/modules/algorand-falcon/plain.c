/* Falcon through its authors' interface. The same randomness gives the keys and signatures of liboqs. */
#include "first_record.h"
#include "parameter_set.h"
#include "signed_message.h"

enum { SEED_BYTES = 48, MAX_LOGN = 10 };

static void seed(const parameter_set* set, shake256_context* generator) {
  uint8_t drawn[SEED_BYTES];
  set->random(drawn, sizeof drawn);
  shake256_init_prng_from_seed(generator, drawn, sizeof drawn);
}

void start_signing(const parameter_set* set, uint8_t* salt, shake256_context* hash, shake256_context* sampler,
                   const uint8_t* message, size_t message_bytes) {
  set->random(salt, SALT_BYTES);
  seed(set, sampler);
  shake256_init(hash);
  shake256_inject(hash, salt, SALT_BYTES);
  shake256_inject(hash, message, message_bytes);
}

static size_t longest_signature(const parameter_set* set) {
  return set->padded ? FALCON_SIG_PADDED_SIZE(set->logn) : FALCON_SIG_COMPRESSED_MAXSIZE(set->logn);
}

/* Working space is as large as the degree needs, here and below, since the peak of the stack is measured. */
static int keygen(void* context, uint8_t* public_key, uint8_t* secret_key) {
  const parameter_set* set = context;
  uint8_t space[FALCON_TMPSIZE_KEYGEN(set->logn)];
  shake256_context generator;
  seed(set, &generator);
  return status(falcon_keygen_make(&generator, set->logn, secret_key, FALCON_PRIVKEY_SIZE(set->logn),
                                   public_key, FALCON_PUBKEY_SIZE(set->logn), space, sizeof space) == 0);
}

static int sign(void* context, uint8_t* signature, size_t* signature_bytes, const uint8_t* message,
                size_t message_bytes, uint8_t* secret_key) {
  const parameter_set* set = context;
  uint8_t space[FALCON_TMPSIZE_SIGNDYN(set->logn)];
  uint8_t salt[SALT_BYTES];
  shake256_context hash;
  shake256_context sampler;
  start_signing(set, salt, &hash, &sampler, message, message_bytes);
  *signature_bytes = longest_signature(set);
  return status(falcon_sign_dyn_finish(&sampler, signature, signature_bytes,
                                       set->padded ? FALCON_SIG_PADDED : FALCON_SIG_COMPRESSED, secret_key,
                                       FALCON_PRIVKEY_SIZE(set->logn), &hash, salt, space,
                                       sizeof space) == 0);
}

/* As in liboqs, either scheme accepts the padded and the compressed form. */
static int verify(void* context, const uint8_t* signature, size_t signature_bytes, const uint8_t* message,
                  size_t message_bytes, const uint8_t* public_key) {
  const parameter_set* set = context;
  uint8_t space[FALCON_TMPSIZE_VERIFY(set->logn)];
  const bool is_padded = signature_bytes == FALCON_SIG_PADDED_SIZE(set->logn);
  return status(falcon_verify(signature, signature_bytes,
                              is_padded ? FALCON_SIG_PADDED : FALCON_SIG_COMPRESSED, public_key,
                              FALCON_PUBKEY_SIZE(set->logn), message, message_bytes, space,
                              sizeof space) == 0);
}

static int verify_signed_message(void* context, const uint8_t* signed_message, size_t signed_bytes,
                                 const uint8_t* message, size_t message_bytes, const uint8_t* public_key) {
  uint8_t signature[FALCON_SIG_COMPRESSED_MAXSIZE(MAX_LOGN)];
  const size_t length = split_falcon_message(signature, longest_signature(context), signed_message,
                                             signed_bytes, message, message_bytes);
  return verify(context, signature, length, message, message_bytes, public_key);
}

static const char* check_known_answers(void* context) {
  parameter_set set = *(const parameter_set*)context;
  pqsb_scheme scheme = {0};
  set.random = first_record_random;
  describe_plain(&set, &scheme);
  return check_first_record(&scheme, !set.padded, set.record_sha256);
}

void describe_plain(parameter_set* set, pqsb_scheme* scheme) {
  scheme->public_key_bytes = FALCON_PUBKEY_SIZE(set->logn);
  scheme->secret_key_bytes = FALCON_PRIVKEY_SIZE(set->logn);
  scheme->max_signature_bytes = longest_signature(set);
  scheme->context = set;
  scheme->keygen = keygen;
  scheme->sign = sign;
  scheme->verify = verify;
  scheme->verify_signed_message = set->padded ? NULL : verify_signed_message;
  scheme->check_known_answers = check_known_answers;
  scheme->known_answers = "liboqs's digest of NIST's first record";
}
