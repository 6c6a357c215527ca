// Toy schemes, each sound or faulty in one way. A public key equals its secret key, and a signature is an
// index and a checksum of key, index and message: enough to notice any change, and no security.
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>

#include "module/pqsb_module.h"

namespace {

constexpr const char* kAlgorithms[] = {"honest",
                                       "varying",
                                       "prepared",
                                       "stateful",
                                       "stateful-4",
                                       "stuck-index",
                                       "long-secret-key",
                                       "other-version",
                                       "accepts-everything",
                                       "rejects-everything",
                                       "ignores-message",
                                       "ignores-key",
                                       "ignores-length",
                                       "ignores-signature",
                                       "careless-prepared",
                                       "wrong-answers",
                                       "overruns-key",
                                       "overruns-signature",
                                       "overlong-signature",
                                       "fails-keygen",
                                       "fails-signing",
                                       "hungry",
                                       "chatty",
                                       "exits",
                                       "crashes",
                                       "batched",
                                       "batched-varying",
                                       "batched-stateful",
                                       "batched-verifier",
                                       "verifier",
                                       "batched-careless",
                                       "batched-all-or-nothing",
                                       "batched-forgetful",
                                       "batched-overrun",
                                       "votes",
                                       "votes-ignores-last",
                                       "votes-ignores-message",
                                       "votes-fails",
                                       "deep-20",
                                       "deep-100",
                                       "greedy-rejects",
                                       "greedy-shrugs",
                                       "greedy-exits",
                                       "greedy-crashes"};

constexpr size_t kKeyBytes = 32;
constexpr size_t kSignatureBytes = 48;
constexpr size_t kBatchSize = 8;
constexpr size_t kHungryStackBytes = 100'000;
constexpr size_t kHungryHeapBytes = 50'000;

pqsb_random_fn draw;

bool is(const void* context, const char* algorithm) {
  return std::strcmp(static_cast<const char*>(context), algorithm) == 0;
}

bool has(const void* context, const char* part) {
  return std::strstr(static_cast<const char*>(context), part) != nullptr;
}

uint64_t load(const uint8_t* bytes) {
  uint64_t value = 0;
  std::memcpy(&value, bytes, sizeof value);
  return value;
}

uint64_t mix(uint64_t sum, const uint8_t* bytes, size_t length) {
  for (size_t i = 0; i < length; ++i) {
    sum = (sum ^ bytes[i]) * 0x100000001b3;
    sum ^= sum >> 29;
  }
  return sum;
}

uint64_t signatures_per_key(const void* context) {
  if (is(context, "stateful-4")) return 4;
  return has(context, "stateful") || is(context, "stuck-index") ? 1024 : 0;
}

size_t write_signature(void* context, uint8_t* out, uint64_t index, const uint8_t* message, size_t length,
                       const uint8_t* key) {
  std::memcpy(out, &index, sizeof index);
  uint64_t sum = mix(is(context, "other-version") ? 2 : 1, out, sizeof index);
  if (!is(context, "ignores-key")) sum = mix(sum, key, kKeyBytes);
  if (!has(context, "ignores-message")) sum = mix(sum, message, length);
  for (size_t i = sizeof index; i < kSignatureBytes; ++i) out[i] = static_cast<uint8_t>(sum >> i % 8 * 8);
  return has(context, "varying") ? kSignatureBytes - sum % 9 : kSignatureBytes;
}

[[gnu::noinline]] void use_memory() {
  volatile uint8_t stack[kHungryStackBytes];
  for (volatile uint8_t& byte : stack) byte = 1;
  for (int turn = 0; turn < 3; ++turn) {
    void* volatile heap = std::malloc(kHungryHeapBytes);
    std::free(heap);
  }
}

// A gigabyte, which is never touched.
bool finds_memory() {
  void* volatile block = std::malloc(size_t{1} << 30);
  const bool found = block != nullptr;
  std::free(block);
  return found;
}

template <size_t kMebibytes>
[[gnu::noinline]] void use_stack() {
  volatile uint8_t stack[kMebibytes << 20];
  for (size_t i = 0; i < sizeof stack; i += 1024) stack[i] = 1;
}

// Returns whether verification may go on.
bool strain_the_host(const void* context) {
  if (is(context, "crashes")) std::raise(SIGSEGV);
  if (is(context, "deep-20")) use_stack<20>();
  if (is(context, "deep-100")) use_stack<100>();
  if (!has(context, "greedy") || finds_memory()) return true;
  if (is(context, "greedy-exits")) std::exit(1);
  if (is(context, "greedy-crashes")) std::abort();
  return is(context, "greedy-shrugs");
}

int keygen(void* context, uint8_t* public_key, uint8_t* secret_key) {
  if (is(context, "chatty")) std::puts("generating a key");
  if (is(context, "exits")) std::exit(0);
  draw(public_key, is(context, "overruns-key") ? kKeyBytes + 1 : kKeyBytes);
  std::memcpy(secret_key, public_key, kKeyBytes);
  std::memset(secret_key + kKeyBytes, 0, sizeof(uint64_t));
  return is(context, "fails-keygen") ? PQSB_FAILED : PQSB_OK;
}

int sign(void* context, uint8_t* signature, size_t* signature_bytes, const uint8_t* message, size_t length,
         uint8_t* secret_key) {
  const uint64_t index = load(secret_key + kKeyBytes);
  const uint64_t limit = signatures_per_key(context);
  if (is(context, "fails-signing") || (limit != 0 && index >= limit)) return PQSB_FAILED;
  if (is(context, "hungry")) use_memory();
  const uint64_t next = index + 1;
  if (limit != 0 && !is(context, "stuck-index")) std::memcpy(secret_key + kKeyBytes, &next, sizeof next);
  *signature_bytes = write_signature(context, signature, index, message, length, secret_key);
  if (is(context, "overruns-signature")) signature[kSignatureBytes] = 0;
  if (is(context, "overlong-signature")) ++*signature_bytes;
  return PQSB_OK;
}

int verify(void* context, const uint8_t* signature, size_t signature_bytes, const uint8_t* message,
           size_t length, const uint8_t* public_key) {
  if (is(context, "accepts-everything")) return PQSB_OK;
  if (!strain_the_host(context) || is(context, "rejects-everything") || signature_bytes < 16)
    return PQSB_FAILED;
  uint8_t expected[kSignatureBytes];
  size_t checked = write_signature(context, expected, load(signature), message, length, public_key);
  if (is(context, "ignores-length") && signature_bytes < checked) checked = signature_bytes;
  if (signature_bytes != checked) return PQSB_FAILED;
  if (is(context, "ignores-signature")) checked = 16;
  return std::memcmp(signature, expected, checked) == 0 ? PQSB_OK : PQSB_FAILED;
}

int prepare(void* /*context*/, void* prepared, const uint8_t* public_key) {
  if (reinterpret_cast<uintptr_t>(prepared) % PQSB_PREPARED_KEY_ALIGNMENT != 0) return PQSB_FAILED;
  std::memcpy(prepared, public_key, kKeyBytes);
  return PQSB_OK;
}

int verify_prepared(void* context, const uint8_t* signature, size_t signature_bytes, const uint8_t* message,
                    size_t length, const void* prepared) {
  if (is(context, "careless-prepared")) return PQSB_OK;
  return verify(context, signature, signature_bytes, message, length, static_cast<const uint8_t*>(prepared));
}

void verify_batch(void* context, const pqsb_batch_item* items, size_t count, uint8_t* accepted) {
  if (is(context, "batched-forgetful")) count -= count % kBatchSize;
  for (size_t i = 0; i < count; ++i) {
    const pqsb_batch_item& item = items[i];
    const auto* key = item.prepared != nullptr ? static_cast<const uint8_t*>(item.prepared) : item.public_key;
    accepted[i] = verify(context, item.signature, item.signature_bytes, item.message, item.message_bytes,
                         key) == PQSB_OK;
    if (is(context, "batched-careless") && i == kBatchSize) accepted[i] = 1;
  }
  if (is(context, "batched-all-or-nothing") && std::memchr(accepted, 0, count) != nullptr)
    std::memset(accepted, 0, count);
  if (is(context, "batched-overrun")) accepted[count] = 0;
}

// An aggregate is the sum of the votes' checksums.
int aggregate(void* context, uint8_t* joined, size_t* joined_bytes, const uint8_t* const* signatures,
              const size_t* /*signature_bytes*/, size_t count) {
  uint64_t sum = 0;
  if (is(context, "votes-ignores-last") && count > 3) --count;
  for (size_t i = 0; i < count; ++i) sum += load(signatures[i] + sizeof sum);
  std::memcpy(joined, &sum, sizeof sum);
  *joined_bytes = sizeof sum;
  return is(context, "votes-fails") ? PQSB_FAILED : PQSB_OK;
}

int verify_aggregate(void* context, const uint8_t* joined, size_t joined_bytes, const uint8_t* message,
                     size_t length, const void* const* keys, size_t count) {
  uint64_t sum = 0;
  bool held_before_last = false;
  if (count == 0 || joined_bytes != sizeof sum) return PQSB_FAILED;
  for (size_t i = 0; i < count; ++i) {
    held_before_last = sum == load(joined);
    uint8_t vote[kSignatureBytes];
    write_signature(context, vote, 0, message, length, static_cast<const uint8_t*>(keys[i]));
    sum += load(vote + sizeof sum);
  }
  return sum == load(joined) || (held_before_last && is(context, "votes-ignores-last")) ? PQSB_OK
                                                                                        : PQSB_FAILED;
}

int signature_index(void* /*context*/, const uint8_t* signature, size_t signature_bytes, uint64_t* index) {
  if (signature_bytes != kSignatureBytes) return PQSB_FAILED;
  *index = load(signature);
  return PQSB_OK;
}

const char* check_known_answers(void* context) { return is(context, "wrong-answers") ? "record 0" : nullptr; }

}  // namespace

const char pqsb_required_features[] = "";

const char* pqsb_open(uint32_t abi_version, const char* algorithm, pqsb_random_fn random,
                      pqsb_scheme* scheme) {
  if (abi_version != PQSB_ABI_VERSION) return "another version";
  for (const char* name : kAlgorithms) {
    if (is(name, algorithm)) scheme->context = const_cast<char*>(name);
  }
  if (scheme->context == nullptr) return "no such toy";
  draw = random;
  scheme->library = "fake 1";
  scheme->backend = "toy";
  scheme->hash_backend = "checksum";
  scheme->compiler = "any";
  scheme->flags = "";
  scheme->public_key_bytes = kKeyBytes;
  scheme->secret_key_bytes = kKeyBytes + (is(algorithm, "long-secret-key") ? 100 : sizeof(uint64_t));
  scheme->max_signature_bytes = kSignatureBytes;
  scheme->signatures_per_key = signatures_per_key(algorithm);
  if (has(algorithm, "verifier")) {
    scheme->secret_key_bytes = 0;
  } else {
    scheme->keygen = keygen;
    scheme->sign = sign;
  }
  if (has(algorithm, "batched")) {
    scheme->verify_batch = verify_batch;
    scheme->batch_size = kBatchSize;
  }
  if (has(algorithm, "votes")) {
    scheme->aggregate = aggregate;
    scheme->verify_aggregate = verify_aggregate;
  }
  scheme->verify = verify;
  if (scheme->signatures_per_key != 0) scheme->signature_index = signature_index;
  if (has(algorithm, "prepared") || has(algorithm, "batched") || has(algorithm, "votes")) {
    scheme->prepared_key_bytes = kKeyBytes;
    scheme->prepare = prepare;
    scheme->verify_prepared = verify_prepared;
  }
  scheme->check_known_answers = check_known_answers;
  scheme->known_answers = "made up";
  return nullptr;
}
