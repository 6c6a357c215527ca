#include "corpus/wallets.h"

#include <algorithm>
#include <chrono>
#include <utility>

#include "corpus/key_life.h"

namespace pqsb {
namespace {

// A job that needs a few keys then reads one small file, however many another job needed.
constexpr std::size_t kKeysPerFile = 1024;

struct KeyFile {
  // How often stateful keys were taken out. It only grows, and names each taker's new keys, so a key that
  // was lost in a crash is never generated again.
  std::uint64_t loans = 0;
  std::vector<SignerState> states;
};

KeyFile read_key_file(const Corpus& corpus, const std::string& name, std::size_t limit = SIZE_MAX) {
  KeyFile keys;
  const std::optional<MappedFile> file = corpus.find(name);
  if (!file) {
    // A damaged file's count is lost, so the next starts beyond any that it could have reached.
    if (file_exists(corpus.path(name)))
      keys.loans = std::chrono::system_clock::now().time_since_epoch().count();
    return keys;
  }
  FieldReader reader(file->bytes(), corpus.path(name));
  keys.loans = reader.u64();
  while (!reader.done() && keys.states.size() < limit) {
    const ByteView public_key = reader.field();
    const ByteView secret_key = reader.field();
    KeyPair key{{public_key.begin(), public_key.end()}, {secret_key.begin(), secret_key.end()}};
    keys.states.push_back({std::move(key), reader.u64()});
  }
  return keys;
}

void write_key_file(const Corpus& corpus, const std::string& name, const KeyFile& keys) {
  Bytes contents;
  append_u64(contents, keys.loans);
  for (const SignerState& state : keys.states) {
    append_field(contents, state.key.public_key);
    append_field(contents, state.key.secret_key);
    append_u64(contents, state.signatures_made);
  }
  corpus.put(name, contents);
}

}  // namespace

std::string key_file_name(const Scheme& scheme) {
  // Two submissions may well give the same name.
  const std::string library = scheme.submitted() ? scheme.module_path() : scheme.table().library;
  const std::string format = library + " " + scheme.algorithm();
  return "keys-" +
         to_hex(RandomStream(scheme.public_key_bytes(), format, scheme.secret_key_bytes()).bytes(8));
}

Wallets::Wallets(const Corpus& corpus, const Scheme& scheme, std::size_t count)
    : corpus_(corpus), scheme_(scheme.signer()), file_name_(key_file_name(scheme_)) {
  signers_.reserve(count);
  if (scheme.stateful()) {
    take_stateful(count);
  } else {
    load_stateless(count);
  }
  // Signatures must not depend on whether the keys were generated just now or read.
  seed_modules(RandomStream(corpus.seed(), "wallets"));
}

Wallets::Wallets(const Corpus& corpus, const Scheme& scheme, Signer lone) : corpus_(corpus), scheme_(scheme) {
  signers_.push_back(std::move(lone));
  seed_modules(RandomStream(corpus.seed(), "wallets"));
}

Wallets Wallets::for_inputs(const Corpus& corpus, const Scheme& scheme, std::size_t count) {
  if (!needs_inputs_over_life(scheme)) return {corpus, scheme, count};
  const KeyLife life = KeyLife::for_inputs(corpus, scheme);
  std::vector<SignerState> states(life.size());
  for (std::size_t point = 0; point < states.size(); ++point) states[point] = life.state_at(point);
  return {corpus, scheme, Signer::touring(scheme, std::move(states))};
}

void Wallets::load_stateless(std::size_t count) {
  for (std::size_t first = 0; first < count; first += kKeysPerFile) {
    const std::string name = file_name_ + "-from" + std::to_string(first);
    const std::size_t wanted = std::min(kKeysPerFile, count - first);
    KeyFile keys = read_key_file(corpus_, name, wanted);
    if (keys.states.size() < wanted) {
      corpus_.require_preparing(name);
      for (std::size_t i = keys.states.size(); i < wanted; ++i) {
        keys.states.push_back({scheme_.keygen(RandomStream(corpus_.seed(), "wallet", first + i)), 0});
      }
      write_key_file(corpus_, name, keys);
    }
    for (SignerState& state : keys.states)
      signers_.emplace_back(scheme_, corpus_.seed(), "", std::move(state));
  }
}

void Wallets::take_stateful(std::size_t count) {
  KeyFile keys = read_key_file(corpus_, file_name_);
  keys.states.resize(std::max(count, keys.states.size()));
  std::vector<SignerState> taken(count);
  std::swap_ranges(taken.begin(), taken.end(), keys.states.begin());
  ++keys.loans;
  write_key_file(corpus_, file_name_, keys);

  const std::string loan = file_name_ + " loan " + std::to_string(keys.loans) + " wallet ";
  for (std::size_t i = 0; i < count; ++i) {
    signers_.emplace_back(scheme_, corpus_.seed(), loan + std::to_string(i), std::move(taken[i]));
  }
}

void Wallets::save() {
  const std::vector<Signer> finished = std::exchange(signers_, {});
  if (!scheme_.stateful() || file_name_.empty()) return;
  KeyFile keys = read_key_file(corpus_, file_name_);
  keys.states.resize(std::max(finished.size(), keys.states.size()));
  for (std::size_t i = 0; i < finished.size(); ++i) keys.states[i] = finished[i].state();
  write_key_file(corpus_, file_name_, keys);
}

}  // namespace pqsb
