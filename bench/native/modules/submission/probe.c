#include "probe.h"

#include <stdlib.h>
#include <string.h>

#include "entry_points.h"
#include "known_answers.h"
#include "randombytes.h"
#include "scratch.h"

/* Messages are random, and too long to occur in a signature by chance. */
enum { PROBES = 32, SHORTEST_MESSAGE_BYTES = 32, LONGEST_MESSAGE_BYTES = SHORTEST_MESSAGE_BYTES + PROBES };

typedef struct sighting {
  size_t before, after;
  bool falcon;
} sighting;

static pqsb_drbg stream;

static void probe_random(uint8_t* out, size_t length) { pqsb_drbg_generate(&stream, out, length); }

static const char* sign_and_look(uint8_t* secret_key, size_t message_bytes, sighting* seen) {
  uint8_t message[LONGEST_MESSAGE_BYTES];
  probe_random(message, message_bytes);
  const size_t room = pqsb_submission.max_signature_bytes + message_bytes;
  pqsb_scratch scratch;
  if (!pqsb_get_scratch(room, &scratch)) return "out of memory";

  size_t signed_bytes = 0;
  if (pqsb_submission_sign(scratch.signed_message, &signed_bytes, message, message_bytes, secret_key) != 0) {
    return "the submission's crypto_sign returned an error";
  }
  if (signed_bytes > room) return "the submission's crypto_sign adds more than CRYPTO_BYTES to a message";
  const uint8_t* found = memmem(scratch.signed_message, signed_bytes, message, message_bytes);
  if (found == NULL) {
    return "the submission's signed message does not hold the message in one piece, so it has no signature "
           "that a transaction could carry";
  }
  seen->before = (size_t)(found - scratch.signed_message);
  seen->after = signed_bytes - seen->before - message_bytes;
  seen->falcon = seen->before == PQSB_FALCON_BYTES_BEFORE &&
                 pqsb_is_falcon_framed((pqsb_bytes){scratch.signed_message, signed_bytes}, message_bytes);
  return NULL;
}

static const char* probe_with_key(uint8_t* secret_key, pqsb_framing* framing) {
  sighting first;
  const char* failure = sign_and_look(secret_key, SHORTEST_MESSAGE_BYTES, &first);
  if (failure != NULL) return failure;

  bool fixed_before = first.after > 0;
  bool fixed_after = first.before > 0;
  /* A split signature shows only over many messages which of its parts varies. */
  const size_t probes = fixed_before && fixed_after ? PROBES : 1;
  const uint64_t life = SIGNATURES_PER_KEY;
  for (size_t i = 1; i < probes && i != life; i++) {
    sighting next;
    failure = sign_and_look(secret_key, SHORTEST_MESSAGE_BYTES + i, &next);
    if (failure != NULL) return failure;
    fixed_before = fixed_before && next.before == first.before;
    fixed_after = fixed_after && next.after == first.after;
    first.falcon = first.falcon && next.falcon;
  }

  if (first.before == 0 || fixed_before) {
    *framing = (pqsb_framing){first.falcon ? PQSB_FALCON : PQSB_FIXED_BEFORE, first.before};
  } else if (fixed_after) {
    *framing = (pqsb_framing){PQSB_FIXED_AFTER, first.after};
  } else {
    return "the submission's signature varies in length both before and after the message; one of the two "
           "parts must be fixed";
  }
  return NULL;
}

const char* pqsb_probe_framing(pqsb_framing* framing) {
  const uint8_t seed[PQSB_DRBG_SEED_BYTES] = {0};
  pqsb_drbg_init(&stream, seed);
  const pqsb_random_fn harness_random = pqsb_submission_random;
  pqsb_submission_random = probe_random;

  uint8_t* public_key = malloc(pqsb_submission.public_key_bytes);
  uint8_t* secret_key = malloc(pqsb_submission.secret_key_bytes);
  const char* failure = "out of memory";
  if (public_key != NULL && secret_key != NULL) {
    failure = pqsb_submission_keypair(public_key, secret_key) == 0
                  ? probe_with_key(secret_key, framing)
                  : "the submission's crypto_sign_keypair returned an error";
  }
  free(public_key);
  free(secret_key);
  pqsb_submission_random = harness_random;
  return failure;
}
