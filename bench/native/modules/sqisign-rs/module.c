/* SQIsign of NIST's third round at level 1, from Anchorage's crate. src/lib.rs calls the crate. */
#include <string.h>

#include "first_record.h"
#include "pqsb_module.h"

enum { PUBLIC_KEY_BYTES = 83, SECRET_KEY_BYTES = 270, SIGNATURE_BYTES = 200 };

/* The context of each is a pointer to a pqsb_random_fn. */
const char* sqisign_backend(void);
size_t sqisign_prepared_key_bytes(void);
int sqisign_keygen(void* context, uint8_t* public_key, uint8_t* secret_key);
int sqisign_sign(void* context, uint8_t* signature, size_t* signature_bytes, const uint8_t* message,
                 size_t message_bytes, uint8_t* secret_key);
int sqisign_verify(void* context, const uint8_t* signature, size_t signature_bytes, const uint8_t* message,
                   size_t message_bytes, const uint8_t* public_key);
int sqisign_prepare(void* context, void* prepared, const uint8_t* public_key);
int sqisign_verify_prepared(void* context, const uint8_t* signature, size_t signature_bytes,
                            const uint8_t* message, size_t message_bytes, const void* prepared);

static const char* check_known_answers(void* context);

static pqsb_scheme drawing_from(pqsb_random_fn* random) {
  return (pqsb_scheme){
      .library = LIBRARY_NAME,
      .backend = sqisign_backend(),
      .hash_backend = "shake256 portable",
      .compiler = RUST_COMPILER,
      .flags = RUST_FLAGS,
      .public_key_bytes = PUBLIC_KEY_BYTES,
      .secret_key_bytes = SECRET_KEY_BYTES,
      .max_signature_bytes = SIGNATURE_BYTES,
      .prepared_key_bytes = sqisign_prepared_key_bytes(),
      .context = (void*)random,
      .keygen = sqisign_keygen,
      .sign = sqisign_sign,
      .verify = sqisign_verify,
      .prepare = sqisign_prepare,
      .verify_prepared = sqisign_verify_prepared,
      .check_known_answers = check_known_answers,
      .known_answers =
          "the first record of the authors' known-answer file, by its digest: keys and signature",
  };
}

static const char* check_known_answers(void* context) {
  (void)context;
  pqsb_random_fn random = first_record_random;
  const pqsb_scheme scheme = drawing_from(&random);
  return check_first_record(&scheme, false,
                            "594fa002bbf5cf84a56fee8bb5c71053bc8d29332a047718bda1417be00e429b");
}

const char* pqsb_open(uint32_t abi_version, const char* algorithm, pqsb_random_fn random,
                      pqsb_scheme* scheme) {
  static pqsb_random_fn harness_random;

  if (abi_version != PQSB_ABI_VERSION) return "the module was built for another version of the interface";
  if (strcmp(algorithm, "sqisign-1") != 0) return "the module has sqisign-1 alone";
  harness_random = random;
  *scheme = drawing_from(&harness_random);
  return NULL;
}
