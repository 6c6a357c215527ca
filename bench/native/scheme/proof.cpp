#include "scheme/proof.h"

#include <algorithm>
#include <functional>
#include <utility>

#include "scheme/prepared_keys.h"
#include "scheme/proof_of_many.h"
#include "scheme/signer.h"
#include "support/activity.h"

namespace pqsb {
namespace {

constexpr std::uint64_t kProofSeed = 1;

// A digest, and an odd length beyond any hash's block.
constexpr std::size_t kProofMessageBytes[] = {32, 5003};

// Each buffer that the module fills ends in a pattern, which shows a size that was declared too small.
constexpr std::size_t kFenceBytes = 4096;
constexpr std::uint8_t kFence = 0xa5;

// Lengths that vary by chance rise this often in a row once in 479 million times, at most.
constexpr std::size_t kSignaturesThatShowGrowth = 12;

using Verifier = std::function<bool(ByteView signature, ByteView message, ByteView public_key)>;

Bytes with_bit_flipped(Bytes bytes, std::size_t position) {
  bytes[position] ^= static_cast<std::uint8_t>(1 << position % 8);
  return bytes;
}

Bytes resized(ByteView bytes, std::size_t size) {
  Bytes copy(size);
  std::copy_n(bytes.begin(), std::min(size, bytes.size()), copy.begin());
  return copy;
}

class Prover {
 public:
  explicit Prover(const Scheme& scheme) : scheme_(scheme) {}

  std::vector<std::string> run() {
    std::vector<std::string> checks;
    if (scheme_.table().check_known_answers != nullptr) {
      announce("checking its known answers");
      check_known_answers();
      checks.emplace_back("known-answers");
    }

    Signer signer(scheme_, kProofSeed, "proof", {make_key(0), 0});
    if (!scheme_.has_indices()) other_key_ = make_key(1).public_key;
    if (scheme_.submitted()) check_state(signer.state().key);
    const Verifier plain = [this](ByteView signature, ByteView message, ByteView key) {
      return scheme_.verify(signature, message, key);
    };
    const Verifier prepared = [this](ByteView signature, ByteView message, ByteView key) {
      return verify_with_prepared_key(signature, message, key);
    };
    for (const std::size_t length : kProofMessageBytes) {
      const Bytes message = RandomStream(kProofSeed, "proof message", length).bytes(length);
      const Bytes signature = sign(signer, message);
      const Bytes& key = signer.state().key.public_key;
      check_verdicts(plain, "it", signature, message, key);
      if (scheme_.can_prepare_keys()) check_verdicts(prepared, "its prepared key", signature, message, key);
    }

    if (scheme_.signs()) checks.emplace_back("declared-sizes");
    checks.insert(checks.end(), {"round-trip", "changed-message", "changed-signature", "changed-key"});
    if (scheme_.can_prepare_keys()) checks.emplace_back("prepared-key");
    // Signer checks each signature's.
    if (scheme_.has_indices() && scheme_.signs()) checks.emplace_back("index-advances");
    if (scheme_.submitted()) checks.insert(checks.end(), {"declared-state", "buffers"});
    if (scheme_.has_batches()) {
      announce("verifying batches");
      prove_batches(scheme_);
      checks.emplace_back("batches");
    }
    if (scheme_.aggregates()) {
      announce("making and verifying aggregates");
      prove_aggregates(scheme_);
      checks.emplace_back("aggregates");
    }
    return checks;
  }

 private:
  [[noreturn]] void fail(const std::string& fault) const { scheme_.fail("failed its self-test: " + fault); }

  void check_known_answers() const {
    const pqsb_scheme& table = scheme_.table();
    if (const char* difference = table.check_known_answers(table.context)) {
      fail(std::string("a known answer differs: ") + difference);
    }
  }

  void remove_fence(Bytes& buffer, const std::string& what) const {
    if (std::count(buffer.end() - kFenceBytes, buffer.end(), kFence) != kFenceBytes) {
      scheme_.signer().fail("failed its self-test: it writes past the declared size of " + what);
    }
    buffer.resize(buffer.size() - kFenceBytes);
  }

  KeyPair make_key(std::uint64_t index) const {
    KeyPair key = scheme_.signer().empty_key_pair();
    key.public_key.insert(key.public_key.end(), kFenceBytes, kFence);
    key.secret_key.insert(key.secret_key.end(), kFenceBytes, kFence);
    seed_modules(RandomStream(kProofSeed, "proof key", index));
    announce("generating a key pair");
    scheme_.signer().keygen(key);
    remove_fence(key.public_key, "its public key");
    remove_fence(key.secret_key, "its secret key");
    return key;
  }

  Bytes sign(Signer& signer, ByteView message) const {
    Bytes signature(scheme_.max_signature_bytes() + kFenceBytes, kFence);
    announce("signing a message of " + std::to_string(message.size()) + " bytes");
    signer.reserve();
    const std::size_t length = signer.sign(signature, message).size();
    remove_fence(signature, "its signature");
    return resized(signature, length);
  }

  void check_state(const KeyPair& key) const {
    const Bytes message = RandomStream(kProofSeed, "state message").bytes(32);
    bool key_changed = false;
    const auto sign_with_copy = [&] {
      Signer signer(scheme_, kProofSeed, "", {key, 0});
      const std::size_t length = sign(signer, message).size();
      key_changed = signer.state().key.secret_key != key.secret_key;
      return length;
    };
    std::size_t length = sign_with_copy();
    if (key_changed && !scheme_.stateful()) {
      fail("signing changes its secret key, so it is stateful. Add `signatures_per_key` to its entry");
    }
    if (!key_changed && scheme_.stateful()) {
      fail(
          "its entry has `signatures_per_key`, but signing leaves its secret key as it was. Remove that if "
          "the scheme is stateless. If its state is elsewhere, an `adapter` must keep it in the secret key");
    }
    for (std::size_t made = 1; made < kSignaturesThatShowGrowth; ++made) {
      const std::size_t before = std::exchange(length, sign_with_copy());
      if (length <= before) return;
    }
    fail(
        "its signatures grow under copies of one secret key, so it keeps state elsewhere. An `adapter` must "
        "keep that in the secret key, and its entry needs `signatures_per_key`");
  }

  // In a block they lie at any address, and cannot be written to.
  void check_buffers(const Bytes& signature, const Bytes& message, const Bytes& key) const {
    const auto at_odd_address = [](const Bytes& bytes) {
      Bytes shifted(1 + bytes.size());
      std::ranges::copy(bytes, shifted.begin() + 1);
      return shifted;
    };
    const std::vector<Bytes> before = {at_odd_address(signature), at_odd_address(message),
                                       at_odd_address(key)};
    std::vector<Bytes> given = before;
    const auto view = [&](std::size_t number) { return ByteView(given[number]).subspan(1); };
    announce("verifying with a signature, a message and a key that are not aligned in memory");
    if (!scheme_.verify(view(0), view(1), view(2)))
      fail("it rejects a signature that is not aligned in memory");
    if (given != before) fail("its verification writes to the signature, the message or the public key");
  }

  bool verify_with_prepared_key(ByteView signature, ByteView message, ByteView key) const {
    PreparedKeys prepared(scheme_, 1);
    return prepared.prepare(0, key) && scheme_.verify_prepared(signature, message, prepared[0]);
  }

  void check_verdicts(const Verifier& accepts, const std::string& who, const Bytes& signature,
                      const Bytes& message, const Bytes& key) const {
    announce("verifying a valid signature");
    if (!accepts(Bytes(signature), Bytes(message), Bytes(key)))
      fail(who + (scheme_.signs() ? " rejects its own signature" : " rejects its signer's signature"));
    if (scheme_.submitted()) check_buffers(signature, message, key);

    announce("verifying a signature for a changed message");
    const std::size_t length = message.size();
    for (const Bytes& changed : {with_bit_flipped(message, 0), with_bit_flipped(message, length / 2),
                                 with_bit_flipped(message, length - 1), resized(message, length - 1),
                                 resized(message, length + 1)}) {
      if (accepts(signature, changed, key)) fail(who + " accepts a signature for a changed message");
    }

    // The very end is left alone: some formats pad it with bytes that mean nothing.
    for (std::size_t sixteenth = 1; sixteenth < 16; sixteenth += 2) {
      const std::size_t position = signature.size() * sixteenth / 16;
      announce("verifying a signature with a flipped bit in byte " + std::to_string(position));
      if (accepts(with_bit_flipped(signature, position), message, key)) {
        fail(who + " accepts a changed signature (byte " + std::to_string(position) + ")");
      }
    }
    for (const std::size_t kept : {signature.size() / 2, std::size_t{0}}) {
      announce("verifying a signature truncated to " + std::to_string(kept) + " bytes");
      if (accepts(ByteView(signature).first(kept), message, key))
        fail(who + " accepts a truncated signature");
    }

    // More than a bit, because a lattice signature may hold for a key that is very close to its own.
    announce("verifying a signature under a changed key, and under another");
    Bytes changed_key = key;
    for (std::size_t i = key.size() / 4; i <= key.size() * 3 / 4; ++i) changed_key[i] ^= 0xff;
    if (accepts(signature, message, changed_key)) fail(who + " accepts a signature under a changed key");
    if (!other_key_.empty() && accepts(signature, message, other_key_)) {
      fail(who + " accepts a signature under another key, or always generates the same key");
    }
  }

  const Scheme& scheme_;
  Bytes other_key_;
};

}  // namespace

std::vector<std::string> prove(const Scheme& scheme) { return Prover(scheme).run(); }

}  // namespace pqsb
