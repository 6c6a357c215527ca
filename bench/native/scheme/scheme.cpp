#include "scheme/scheme.h"

#include <algorithm>
#include <utility>

#include "support/errors.h"
#include "support/module_threads.h"

namespace pqsb {
namespace {

const char* first_gap_in(const pqsb_scheme& table) {
  constexpr std::size_t kMaxBytes = std::size_t{1} << 30;
  constexpr std::size_t kMaxBatchSize = 4096;
  const auto plausible = [](std::size_t bytes) { return bytes > 0 && bytes <= kMaxBytes; };
  if (!table.library || !table.backend || !table.hash_backend || !table.compiler || !table.flags) {
    return "its library, back ends, compiler and flags";
  }
  if (!plausible(table.public_key_bytes) || (table.sign && !plausible(table.secret_key_bytes)) ||
      !plausible(table.max_signature_bytes)) {
    return "key and signature sizes from 1 byte to 1 GiB";
  }
  if (!table.keygen != !table.sign || !table.verify) return "keygen, sign and verify, or verify alone";
  if (table.prepared_key_bytes != 0 && (!table.prepare || !table.verify_prepared)) {
    return "prepare and verify_prepared, as it has prepared keys";
  }
  if (table.check_known_answers && !table.known_answers) return "the origin of its known answers";
  if (!table.verify_batch != (table.batch_size == 0) || table.batch_size > kMaxBatchSize) {
    return "verify_batch with a batch_size from 1 to 4096, or neither";
  }
  if (!table.aggregate != !table.verify_aggregate || (table.aggregate && table.prepared_key_bytes == 0)) {
    return "aggregate with verify_aggregate and prepared keys, or neither";
  }
  return nullptr;
}

}  // namespace

Scheme::Scheme(const pqsb_scheme& table, std::string algorithm)
    : table_(table), algorithm_(std::move(algorithm)) {
  if (const char* gap = first_gap_in(table_))
    throw Fault("the module for " + algorithm_ + " must give " + gap);
}

std::string Scheme::label() const {
  if (submitted()) return std::string("the ") + table_.library;
  return algorithm_ + " (" + table_.library + ", " + table_.backend + ")";
}

const Scheme& Scheme::signer() const {
  if (signs()) return *this;
  if (!signer_) throw Error(label() + " only verifies: name a signer's module and algorithm too");
  return *signer_;
}

void Scheme::require_signing() const {
  if (!signs()) throw Unsupported(label() + " only verifies");
}

void Scheme::fail(const std::string& what) const {
  if (signs_for_another_) throw Error("the signer " + label() + " " + what);
  throw Fault(label() + " " + what);
}

KeyPair Scheme::empty_key_pair() const { return {Bytes(public_key_bytes()), Bytes(secret_key_bytes())}; }

void Scheme::keygen(KeyPair& out) const {
  const DuringCall call(ModuleCall::kKeygen);
  if (table_.keygen(table_.context, out.public_key.data(), out.secret_key.data()) != PQSB_OK) {
    fail("failed to generate a key");
  }
}

KeyPair Scheme::keygen(const RandomStream& stream) const {
  KeyPair key = empty_key_pair();
  seed_modules(stream);
  keygen(key);
  return key;
}

ByteView Scheme::sign(MutableBytes out, ByteView message, MutableBytes secret_key) const {
  if (out.size() < max_signature_bytes() || secret_key.size() != secret_key_bytes()) {
    throw Error(label() + " was given a secret key or a signature buffer of the wrong size");
  }
  const DuringCall call(ModuleCall::kSign);
  std::size_t length = max_signature_bytes();
  if (table_.sign(table_.context, out.data(), &length, message.data(), message.size(), secret_key.data()) !=
      PQSB_OK) {
    fail("failed to sign");
  }
  if (length == 0 || length > max_signature_bytes()) {
    fail("made a signature of " + std::to_string(length) + " bytes, but declares 1 to " +
         std::to_string(max_signature_bytes()));
  }
  return out.first(length);
}

std::optional<std::size_t> Scheme::first_rejected(std::span<const pqsb_batch_item> items,
                                                  MutableBytes verdicts) const {
  verdicts = verdicts.first(items.size());
  // An earlier batch's verdict must not stand in for one that the module leaves out.
  std::ranges::fill(verdicts, 0);
  table_.verify_batch(table_.context, items.data(), items.size(), verdicts.data());
  const auto rejected = std::ranges::find_if(verdicts, [](std::uint8_t verdict) { return verdict != 1; });
  if (rejected == verdicts.end()) return std::nullopt;
  return rejected - verdicts.begin();
}

Bytes Scheme::aggregate(std::span<const Bytes> signatures) const {
  std::vector<const std::uint8_t*> starts;
  std::vector<std::size_t> lengths;
  for (const Bytes& signature : signatures) {
    starts.push_back(signature.data());
    lengths.push_back(signature.size());
  }
  Bytes joined(max_signature_bytes());
  std::size_t length = joined.size();
  if (table_.aggregate(table_.context, joined.data(), &length, starts.data(), lengths.data(),
                       starts.size()) != PQSB_OK ||
      length > joined.size()) {
    fail("failed to aggregate signatures");
  }
  joined.resize(length);
  return joined;
}

std::optional<std::uint64_t> Scheme::signature_index(ByteView signature) const {
  std::uint64_t index = 0;
  if (!has_indices() ||
      table_.signature_index(table_.context, signature.data(), signature.size(), &index) != PQSB_OK) {
    return std::nullopt;
  }
  return index;
}

bool Scheme::verify_with_context(ByteView signature, ByteView message, ByteView context,
                                 ByteView public_key) const {
  if (context.empty()) return verify(signature, message, public_key);
  return public_key.size() == public_key_bytes() &&
         table_.verify_with_context(table_.context, signature.data(), signature.size(), message.data(),
                                    message.size(), context.data(), context.size(),
                                    public_key.data()) == PQSB_OK;
}

bool Scheme::verify_signed_message(ByteView signed_message, ByteView message, ByteView public_key,
                                   ByteView context) const {
  if (public_key.size() != public_key_bytes()) return false;
  if (table_.verify_signed_message != nullptr && context.empty()) {
    return table_.verify_signed_message(table_.context, signed_message.data(), signed_message.size(),
                                        message.data(), message.size(), public_key.data()) == PQSB_OK;
  }
  if (signed_message.size() <= message.size()) return false;
  // Mostly the message stands at an end, but some schemes put it inside the signature.
  const std::size_t last = message.empty() ? 0 : signed_message.size() - message.size();
  for (std::size_t start = 0; start <= last; ++start) {
    if (!std::ranges::equal(signed_message.subspan(start, message.size()), message)) continue;
    Bytes signature(signed_message.begin(), signed_message.end());
    const auto held = signature.begin() + static_cast<std::ptrdiff_t>(start);
    signature.erase(held, held + static_cast<std::ptrdiff_t>(message.size()));
    if (verify_with_context(signature, message, context, public_key)) return true;
  }
  return false;
}

}  // namespace pqsb
