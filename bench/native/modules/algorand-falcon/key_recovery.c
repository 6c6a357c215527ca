/* Falcon-512 with key recovery, which section 3.12 of the specification outlines. The framing is ours:
 * an ordinary compressed signature, and then s1 in the same code. An address stands for the public key:
 * the first 32 bytes of its SHAKE256. */
#include <inner.h>
#include <stdalign.h>
#include <string.h>

#include "first_record.h"
#include "parameter_set.h"

enum {
  LOGN = 9,
  DEGREE = 1 << LOGN,
  ADDRESS_BYTES = 32,
  PUBLIC_KEY_BYTES = FALCON_PUBKEY_SIZE(LOGN),
  SECRET_KEY_BYTES = FALCON_PRIVKEY_SIZE(LOGN),
  LONGEST_CODE = FALCON_SIG_COMPRESSED_MAXSIZE(LOGN) - CODE_AT,
  LONGEST_SIGNATURE = CODE_AT + 2 * LONGEST_CODE,
  SIGNING_SPACE_BYTES = 72 * DEGREE,
};

typedef struct basis {
  int8_t f[DEGREE], g[DEGREE], big_f[DEGREE], big_g[DEGREE];
} basis;

static void write_address(uint8_t* address, const uint8_t* public_key) {
  shake256_context hash;
  shake256_init_prng_from_seed(&hash, public_key, PUBLIC_KEY_BYTES);
  shake256_extract(&hash, address, ADDRESS_BYTES);
}

static void hash_to_point(uint16_t* point, shake256_context* hash) {
  shake256_flip(hash);
  Zf(hash_to_point_vartime)((inner_shake256_context*)hash, point, LOGN);
}

static int keygen(void* context, uint8_t* address, uint8_t* secret_key) {
  pqsb_scheme plain = {0};
  uint8_t public_key[PUBLIC_KEY_BYTES];
  describe_plain(context, &plain);
  if (plain.keygen(context, public_key, secret_key) != PQSB_OK) return PQSB_FAILED;
  write_address(address, public_key);
  return PQSB_OK;
}

static bool decode_basis(basis* key, const uint8_t* secret_key, uint8_t* space) {
  int8_t* const parts[] = {key->f, key->g, key->big_f};
  size_t at = 1;
  for (size_t part = 0; part < sizeof parts / sizeof parts[0]; part++) {
    const unsigned bits = parts[part] == key->big_f ? Zf(max_FG_bits)[LOGN] : Zf(max_fg_bits)[LOGN];
    const size_t read = Zf(trim_i8_decode)(parts[part], LOGN, bits, secret_key + at, SECRET_KEY_BYTES - at);
    if (read == 0) return false;
    at += read;
  }
  return Zf(complete_private)(key->big_g, key->f, key->g, key->big_f, LOGN, space);
}

static int sign(void* context, uint8_t* signature, size_t* signature_bytes, const uint8_t* message,
                size_t message_bytes, uint8_t* secret_key) {
  alignas(uint64_t) uint8_t space[SIGNING_SPACE_BYTES];
  basis key;
  if (!decode_basis(&key, secret_key, space)) return PQSB_FAILED;

  shake256_context hash;
  shake256_context sampler;
  uint16_t point[DEGREE];
  signature[0] = SIGNATURE_HEADER + LOGN;
  start_signing(context, signature + 1, &hash, &sampler, message, message_bytes);
  hash_to_point(point, &hash);

  /* Recovery divides by s2, which about one time in 25 has no inverse. */
  int16_t s1[DEGREE];
  int16_t s2[DEGREE];
  do {
    Zf(sign_dyn)(s2, (inner_shake256_context*)&sampler, key.f, key.g, key.big_f, key.big_g, point, LOGN,
                 space);
    memcpy(s1, space, sizeof s1);
  } while (!Zf(is_invertible)(s2, LOGN, space));

  const size_t first = Zf(comp_encode)(signature + CODE_AT, LONGEST_CODE, s2, LOGN);
  const size_t second = Zf(comp_encode)(signature + CODE_AT + first, LONGEST_CODE, s1, LOGN);
  *signature_bytes = CODE_AT + first + second;
  return status(first != 0 && second != 0);
}

static bool decode_halves(int16_t* s1, int16_t* s2, const uint8_t* signature, size_t signature_bytes) {
  if (signature_bytes <= CODE_AT || signature[0] != SIGNATURE_HEADER + LOGN) return false;
  const size_t code_bytes = signature_bytes - CODE_AT;
  const size_t first = Zf(comp_decode)(s2, LOGN, signature + CODE_AT, code_bytes);
  return first != 0 && first < code_bytes &&
         Zf(comp_decode)(s1, LOGN, signature + CODE_AT + first, code_bytes - first) == code_bytes - first;
}

static int verify(void* context, const uint8_t* signature, size_t signature_bytes, const uint8_t* message,
                  size_t message_bytes, const uint8_t* address) {
  (void)context;
  int16_t s1[DEGREE];
  int16_t s2[DEGREE];
  shake256_context hash;
  if (!decode_halves(s1, s2, signature, signature_bytes) ||
      falcon_verify_start(&hash, signature, signature_bytes) != 0) {
    return PQSB_FAILED;
  }
  uint16_t point[DEGREE];
  shake256_inject(&hash, message, message_bytes);
  hash_to_point(point, &hash);

  /* Any short pair yields some key, so the verdict lies in the comparison at the end. */
  uint16_t key[DEGREE];
  uint16_t space[DEGREE];
  uint8_t public_key[PUBLIC_KEY_BYTES] = {LOGN};
  uint8_t recovered[ADDRESS_BYTES];
  if (!Zf(verify_recover)(key, point, s1, s2, LOGN, (uint8_t*)space) ||
      Zf(modq_encode)(public_key + 1, sizeof public_key - 1, key, LOGN) == 0) {
    return PQSB_FAILED;
  }
  write_address(recovered, public_key);
  return status(memcmp(recovered, address, ADDRESS_BYTES) == 0);
}

/* The mode has no answers of its own, so it is held to those of Falcon-512. */
static const char* check_known_answers(void* context) {
  parameter_set set = *(const parameter_set*)context;
  pqsb_scheme plain = {0};
  set.random = first_record_random;
  describe_plain(&set, &plain);
  const char* problem = plain.check_known_answers(&set);
  if (problem != NULL) return problem;

  uint8_t message[PQSB_NIST_MESSAGE_STEP];
  uint8_t public_key[PUBLIC_KEY_BYTES];
  uint8_t secret_key[SECRET_KEY_BYTES];
  uint8_t signature[LONGEST_SIGNATURE];
  uint8_t address[ADDRESS_BYTES];
  size_t length = 0;
  start_first_record(message);
  if (plain.keygen(&set, public_key, secret_key) != PQSB_OK ||
      sign(&set, signature, &length, message, sizeof message, secret_key) != PQSB_OK) {
    return "signing with the key of NIST's first record failed";
  }
  write_address(address, public_key);
  const int verified = verify(&set, signature, length, message, sizeof message, address);
  return verified == PQSB_OK ? NULL : "the key of NIST's first record was not recovered";
}

void describe_key_recovery(parameter_set* set, pqsb_scheme* scheme) {
  scheme->public_key_bytes = ADDRESS_BYTES;
  scheme->secret_key_bytes = SECRET_KEY_BYTES;
  scheme->max_signature_bytes = LONGEST_SIGNATURE;
  scheme->context = set;
  scheme->keygen = keygen;
  scheme->sign = sign;
  scheme->verify = verify;
  scheme->check_known_answers = check_known_answers;
  scheme->known_answers = "Falcon-512's first record, by liboqs's digest, and the recovery of its key";
}
