/* A toy library behind its adapter, or with NIST_LAYOUT in that layout. Each macro gives it one habit.
 *
 * A signature is an index and a tag. With GROWS it takes 16 bytes more at each index, as SHRINCS's does.
 */
#include <pthread.h>
#include <signal.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <threads.h>

#ifndef LIFE
#define LIFE 40
#endif
#ifdef GROWS
#define LENGTH(index) (32 + 16 * (size_t)(index))
#else
#define LENGTH(index) ((size_t)32)
#endif

enum { SEED_BYTES = 16, INDEX_BYTES = 4, KEY_BYTES = 32, LONGEST = LENGTH(LIFE - 1) };

#ifdef NIST_LAYOUT
int randombytes(unsigned char* out, unsigned long long length);
#define adapter_random randombytes
#else
#include <pqsigbench_adapter.h>
const adapter_sizes adapter_bytes = {SEED_BYTES, KEY_BYTES, LONGEST};
#endif

static volatile uint64_t multiplier
#ifndef SET_UP_BY_KEYGEN
    = 0x100000001b3
#endif
    ;

static void* idle(void* nothing) { return nothing; }

static int idle_in_c11(void* nothing) { return nothing != NULL; }

static void use_a_thread(void) {
#ifdef C11_THREADS
  thrd_t thread;
  if (thrd_create(&thread, idle_in_c11, NULL) == thrd_success) thrd_join(thread, NULL);
#else
  pthread_t thread;
  if (pthread_create(&thread, NULL, idle, NULL) == 0) pthread_join(thread, NULL);
#endif
}

#ifdef THREADS_AT_LOAD
__attribute__((constructor)) static void start_pool(void) { use_a_thread(); }
#endif

static void write_tag(uint8_t* sig, uint32_t index, const uint8_t* m, size_t mlen, const uint8_t* seed) {
#ifdef GLOBAL
  static
#endif
      volatile uint64_t sum;
  sum = index;
  for (size_t i = 0; i < SEED_BYTES + mlen; i++) {
    sum = (sum ^ sum >> 29 ^ (i < SEED_BYTES ? seed[i] : m[i - SEED_BYTES])) * multiplier + 1;
  }
  memcpy(sig, &index, INDEX_BYTES);
  for (size_t i = INDEX_BYTES; i < LENGTH(index); i++) sig[i] = (uint8_t)(sum >> i % 8 * 8);
}

bool adapter_keypair(uint8_t* pk, uint8_t* sk) {
#ifdef THREADS_IN_KEYGEN
  use_a_thread();
#endif
  multiplier = 0x100000001b3;
  adapter_random(pk, SEED_BYTES);
  memset(sk, 0, KEY_BYTES);
#ifdef POINTER_IN_KEY
  static uint8_t seeds[64][SEED_BYTES];
  static size_t made;
  const uint8_t* seed = memcpy(seeds[made++ % 64], pk, SEED_BYTES);
  memcpy(sk, &seed, sizeof seed);
#else
  memcpy(sk, pk, SEED_BYTES);
#endif
  return true;
}

bool adapter_sign(uint8_t* sig, size_t* siglen, const uint8_t* m, size_t mlen, uint8_t* sk) {
  uint32_t index = 0;
  const uint8_t* seed = sk;
#ifdef THREADS_IN_SIGN
  use_a_thread();
#endif
#ifdef POINTER_IN_KEY
  memcpy(&seed, sk, sizeof seed);
#endif
#ifdef STATE_IN_KEY
  memcpy(&index, sk + SEED_BYTES, INDEX_BYTES);
  const uint32_t next = index + 1;
  memcpy((uint8_t*)sk + SEED_BYTES, &next, INDEX_BYTES);
#elif defined(STATE_IN_GLOBAL)
  static uint32_t counter;
  index = counter++;
#endif
#ifdef SIGNS_WHEN_SPENT
  if (index >= LIFE) return memset(sig, 0, *siglen = LENGTH(0));
#endif
  if (index >= LIFE) return false;
  write_tag(sig, index, m, mlen, seed);
  *siglen = LENGTH(index);
  return true;
}

bool adapter_verify(const uint8_t* sig, size_t siglen, const uint8_t* m, size_t mlen, const uint8_t* pk) {
  uint8_t expected[LONGEST];
  uint32_t index = 0;
#ifdef THREADS_IN_VERIFY
  use_a_thread();
#endif
#ifdef NEEDS_ALIGNMENT
  if ((uintptr_t)pk % 8 != 0) raise(SIGBUS);
#endif
  if (siglen < INDEX_BYTES) return false;
  memcpy(&index, sig, INDEX_BYTES);
  if (index >= LIFE || siglen != LENGTH(index)) return false;
  write_tag(expected, index, m, mlen, pk);
  const bool valid = memcmp(sig, expected, siglen) == 0;
#ifdef WRITES_TO_INPUT
  ((uint8_t*)sig)[siglen - 1] ^= 1;
#endif
  return valid;
}

#ifdef NIST_LAYOUT
int crypto_sign_keypair(unsigned char* pk, unsigned char* sk) { return !adapter_keypair(pk, sk); }

int crypto_sign(unsigned char* sm, unsigned long long* smlen, const unsigned char* m, unsigned long long mlen,
                const unsigned char* sk) {
  size_t siglen = 0;
  if (!adapter_sign(sm, &siglen, m, mlen, (uint8_t*)sk)) return -1;
  memcpy(sm + siglen, m, mlen);
  *smlen = siglen + mlen;
  return 0;
}

int crypto_sign_open(unsigned char* m, unsigned long long* mlen, const unsigned char* sm,
                     unsigned long long smlen, const unsigned char* pk) {
  uint32_t index = LIFE;
  if (smlen >= INDEX_BYTES) memcpy(&index, sm, INDEX_BYTES);
  if (index >= LIFE || smlen < LENGTH(index)) return -1;
  memcpy(m, sm + LENGTH(index), *mlen = smlen - LENGTH(index));
  return !adapter_verify(sm, LENGTH(index), m, *mlen, pk);
}
#endif
