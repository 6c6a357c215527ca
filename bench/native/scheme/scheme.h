#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "module/pqsb_module.h"
#include "support/bytes.h"
#include "support/random.h"

namespace pqsb {

struct KeyPair {
  Bytes public_key;
  Bytes secret_key;
};

// A module's path, and its name for a scheme.
struct SchemeSource {
  std::string module;
  std::string algorithm;
};

// Sets the stream from which every module draws. Key generation and signing are for one thread at a time.
void seed_modules(const RandomStream& stream);

// One parameter set of one module, which stays loaded until the process ends. Only errors allocate,
// in the functions that write into the caller's buffers.
class Scheme {
 public:
  // Throws Unsupported, before any call into the module, if it was built for features that this CPU lacks.
  static Scheme load(const std::string& module_path, const std::string& algorithm);

  // The same. If the module only verifies, keys and signatures come from `signer`, unless that is empty.
  static Scheme load(const SchemeSource& source, const SchemeSource& signer);

  // For an implementation that is already in this process.
  Scheme(const pqsb_scheme& table, std::string algorithm);

  const pqsb_scheme& table() const { return table_; }
  const std::string& algorithm() const { return algorithm_; }
  std::string label() const;  // for messages: algorithm, library and back end
  const std::string& module_path() const { return module_path_; }

  // A user's code, which nobody has written to the rules of the interface.
  bool submitted() const { return std::string_view(table_.library).starts_with("submission"); }

  std::size_t public_key_bytes() const { return table_.public_key_bytes; }
  std::size_t secret_key_bytes() const { return table_.secret_key_bytes; }
  std::size_t max_signature_bytes() const { return table_.max_signature_bytes; }
  std::size_t prepared_key_bytes() const { return table_.prepared_key_bytes; }
  std::uint64_t signatures_per_key() const { return table_.signatures_per_key; }
  bool stateful() const { return table_.signatures_per_key != 0; }
  // Whether a signature tells which one-time index it spends. That of a stateful submission does not.
  bool has_indices() const { return stateful() && table_.signature_index != nullptr; }
  bool can_prepare_keys() const { return table_.prepared_key_bytes != 0; }

  bool signs() const { return table_.sign != nullptr; }
  bool has_batches() const { return table_.verify_batch != nullptr; }
  std::size_t batch_size() const { return table_.batch_size; }
  bool aggregates() const { return table_.aggregate != nullptr; }
  bool takes_context() const { return table_.verify_with_context != nullptr; }

  // Who makes keys and signatures for it: itself, if it signs.
  const Scheme& signer() const;

  // Throws Unsupported if it only verifies.
  void require_signing() const;

  // Throws `what` after its label. It is a Fault, unless this is the signer in another module's job.
  [[noreturn]] void fail(const std::string& what) const;

  // These three and sign() only if signs().
  KeyPair empty_key_pair() const;
  void keygen(KeyPair& out) const;  // into an empty_key_pair()
  KeyPair keygen(const RandomStream& stream) const;

  // Returns the part of `out` that the signature fills. `out` holds at least max_signature_bytes().
  ByteView sign(MutableBytes out, ByteView message, MutableBytes secret_key) const;

  // The interface passes no key length, so a key of the wrong length is rejected here.
  [[nodiscard]] bool verify(ByteView signature, ByteView message, ByteView public_key) const {
    return public_key.size() == table_.public_key_bytes &&
           table_.verify(table_.context, signature.data(), signature.size(), message.data(), message.size(),
                         public_key.data()) == PQSB_OK;
  }

  // Only if can_prepare_keys(). `prepared` holds prepared_key_bytes(), at PQSB_PREPARED_KEY_ALIGNMENT.
  [[nodiscard]] bool prepare(void* prepared, ByteView public_key) const {
    return public_key.size() == table_.public_key_bytes &&
           table_.prepare(table_.context, prepared, public_key.data()) == PQSB_OK;
  }

  [[nodiscard]] bool verify_prepared(ByteView signature, ByteView message, const void* prepared) const {
    return table_.verify_prepared(table_.context, signature.data(), signature.size(), message.data(),
                                  message.size(), prepared) == PQSB_OK;
  }

  // An item's key has the right length, or is prepared.
  [[nodiscard]] bool verify(const pqsb_batch_item& item) const {
    const ByteView signature(item.signature, item.signature_bytes);
    const ByteView message(item.message, item.message_bytes);
    return item.prepared != nullptr ? verify_prepared(signature, message, item.prepared)
                                    : verify(signature, message, {item.public_key, public_key_bytes()});
  }

  // Only if has_batches(). Returns the place of the first item that is rejected. `verdicts` is working
  // space, with a byte for each item.
  [[nodiscard]] std::optional<std::size_t> first_rejected(std::span<const pqsb_batch_item> items,
                                                          MutableBytes verdicts) const;

  // These two only if aggregates(). The keys are prepared ones.
  Bytes aggregate(std::span<const Bytes> signatures) const;
  [[nodiscard]] bool verify_aggregate(ByteView aggregate, ByteView message,
                                      std::span<const void* const> keys) const {
    return table_.verify_aggregate(table_.context, aggregate.data(), aggregate.size(), message.data(),
                                   message.size(), keys.data(), keys.size()) == PQSB_OK;
  }

  // The one-time index that a signature spends. Empty for a malformed one, and unless has_indices().
  std::optional<std::uint64_t> signature_index(ByteView signature) const;

  // In these two, the context string must be empty unless takes_context().
  [[nodiscard]] bool verify_with_context(ByteView signature, ByteView message, ByteView context,
                                         ByteView public_key) const;

  // Checks a signed message in the form of NIST's known-answer files, and that it holds `message`.
  [[nodiscard]] bool verify_signed_message(ByteView signed_message, ByteView message, ByteView public_key,
                                           ByteView context = {}) const;

 private:
  pqsb_scheme table_;
  std::string algorithm_;
  std::string module_path_;
  std::shared_ptr<const Scheme> signer_;
  bool signs_for_another_ = false;
};

inline pqsb_batch_item item_of(ByteView signature, ByteView message, ByteView public_key) {
  return {signature.data(), signature.size(), message.data(), message.size(), public_key.data(), nullptr};
}

inline pqsb_batch_item prepared_item_of(ByteView signature, ByteView message, const void* prepared) {
  return {signature.data(), signature.size(), message.data(), message.size(), nullptr, prepared};
}

}  // namespace pqsb
