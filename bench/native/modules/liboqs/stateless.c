#include <oqs/oqs.h>
#include <stdlib.h>
#include <string.h>

#include "algorithm.h"
#include "first_record.h"
#include "signed_message.h"
#include "slh_dsa_answers.h"

typedef struct stateless {
  const algorithm_entry* entry;
  OQS_SIG* algorithm;
  pqsb_random_fn random;
  bool compressed_falcon; /* the one scheme in liboqs whose signatures vary in length */
  bool checks_length; /* each of Falcon's verifiers does, and accepts the padded and the compressed form */
} stateless;

static int status(OQS_STATUS result) { return result == OQS_SUCCESS ? PQSB_OK : PQSB_FAILED; }

static int keygen(void* context, uint8_t* public_key, uint8_t* secret_key) {
  const stateless* self = context;
  return status(OQS_SIG_keypair(self->algorithm, public_key, secret_key));
}

static int sign(void* context, uint8_t* signature, size_t* signature_bytes, const uint8_t* message,
                size_t message_bytes, uint8_t* secret_key) {
  const stateless* self = context;
  return status(
      OQS_SIG_sign(self->algorithm, signature, signature_bytes, message, message_bytes, secret_key));
}

static int verify(void* context, const uint8_t* signature, size_t signature_bytes, const uint8_t* message,
                  size_t message_bytes, const uint8_t* public_key) {
  const stateless* self = context;
  /* Not every verifier in liboqs looks at the length before it reads. */
  if (!self->checks_length && signature_bytes != self->algorithm->length_signature) {
    return PQSB_FAILED;
  }
  return status(
      OQS_SIG_verify(self->algorithm, message, message_bytes, signature, signature_bytes, public_key));
}

static int verify_with_context(void* context, const uint8_t* signature, size_t signature_bytes,
                               const uint8_t* message, size_t message_bytes, const uint8_t* context_string,
                               size_t context_bytes, const uint8_t* public_key) {
  const stateless* self = context;
  if (signature_bytes != self->algorithm->length_signature) {
    return PQSB_FAILED;
  }
  return status(OQS_SIG_verify_with_ctx_str(self->algorithm, message, message_bytes, signature,
                                            signature_bytes, context_string, context_bytes, public_key));
}

/* Early builds of liboqs's SLH-DSA leave out FIPS 205's prefix unless they are given a context string. */
static int sign_slh_dsa(void* context, uint8_t* signature, size_t* signature_bytes, const uint8_t* message,
                        size_t message_bytes, uint8_t* secret_key) {
  const stateless* self = context;
  return status(OQS_SIG_sign_with_ctx_str(self->algorithm, signature, signature_bytes, message, message_bytes,
                                          NULL, 0, secret_key));
}

static int verify_slh_dsa(void* context, const uint8_t* signature, size_t signature_bytes,
                          const uint8_t* message, size_t message_bytes, const uint8_t* public_key) {
  return verify_with_context(context, signature, signature_bytes, message, message_bytes, NULL, 0,
                             public_key);
}

static void use_slh_dsa(pqsb_scheme* scheme) {
  scheme->sign = sign_slh_dsa;
  scheme->verify = verify_slh_dsa;
}

static pqsb_scheme plain_scheme(stateless* self) {
  return (pqsb_scheme){.public_key_bytes = self->algorithm->length_public_key,
                       .secret_key_bytes = self->algorithm->length_secret_key,
                       .max_signature_bytes = self->algorithm->length_signature,
                       .context = self,
                       .keygen = keygen,
                       .sign = sign,
                       .verify = verify};
}

static const char* check_slh_dsa(void* context) {
  const stateless* self = context;
  pqsb_scheme scheme = plain_scheme(context);
  use_slh_dsa(&scheme);
  const char* problem = check_slh_dsa_answers(&scheme, slh_dsa_known_digest(self->entry->name),
                                              OQS_randombytes_custom_algorithm);
  OQS_randombytes_custom_algorithm(self->random);
  return problem;
}

/* liboqs 0.12 does not tell, and its other schemes answer a context string as they do a forgery. */
static bool takes_context(const char* name) {
  return strncmp(name, "ML-DSA", strlen("ML-DSA")) == 0 || strncmp(name, "SLH_DSA", strlen("SLH_DSA")) == 0;
}

static int verify_falcon_message(void* context, const uint8_t* signed_message, size_t signed_bytes,
                                 const uint8_t* message, size_t message_bytes, const uint8_t* public_key) {
  const stateless* self = context;
  const size_t capacity = self->algorithm->length_signature;
  uint8_t* signature = malloc(capacity);
  if (signature == NULL) {
    return PQSB_FAILED;
  }
  const size_t length =
      split_falcon_message(signature, capacity, signed_message, signed_bytes, message, message_bytes);
  const int result =
      length == 0 ? PQSB_FAILED : verify(context, signature, length, message, message_bytes, public_key);
  free(signature);
  return result;
}

static const char* check_known_answers(void* context) {
  const stateless* self = context;
  const pqsb_scheme scheme = plain_scheme(context);
  OQS_randombytes_custom_algorithm(first_record_random);
  const char* problem = check_first_record(&scheme, self->compressed_falcon, self->entry->record_sha256);
  OQS_randombytes_custom_algorithm(self->random);
  return problem;
}

const char* open_stateless(const algorithm_entry* entry, pqsb_random_fn random, pqsb_scheme* scheme) {
  OQS_SIG* algorithm = OQS_SIG_new(entry->name);
  stateless* self = algorithm != NULL ? malloc(sizeof *self) : NULL;
  if (self == NULL) {
    OQS_SIG_free(algorithm);
    return "liboqs knows this scheme, but does not build it for this system";
  }
  const bool falcon = strcmp(entry->name, "Falcon-512") == 0 || strcmp(entry->name, "Falcon-1024") == 0;
  *self = (stateless){.entry = entry,
                      .algorithm = algorithm,
                      .random = random,
                      .compressed_falcon = falcon,
                      .checks_length = strncmp(entry->name, "Falcon", strlen("Falcon")) == 0};

  scheme->public_key_bytes = algorithm->length_public_key;
  scheme->secret_key_bytes = algorithm->length_secret_key;
  scheme->max_signature_bytes = algorithm->length_signature;
  scheme->context = self;
  scheme->keygen = keygen;
  scheme->sign = sign;
  scheme->verify = verify;
  scheme->verify_signed_message = falcon ? verify_falcon_message : NULL;
  scheme->verify_with_context = takes_context(entry->name) ? verify_with_context : NULL;
  if (slh_dsa_known_digest(entry->name) != NULL) {
    use_slh_dsa(scheme);
    scheme->check_known_answers = check_slh_dsa;
    scheme->known_answers = SLH_DSA_ANSWERS_ORIGIN;
  } else if (entry->record_sha256 != NULL) {
    scheme->check_known_answers = check_known_answers;
    scheme->known_answers = "liboqs's digest of NIST's first record";
  }
  return NULL;
}
