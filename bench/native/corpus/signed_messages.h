#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "corpus/corpus.h"
#include "corpus/key_life.h"
#include "scheme/scheme.h"
#include "support/parameters.h"

namespace pqsb {

struct SignedMessage {
  ByteView public_key;
  ByteView message;
  ByteView signature;
};

// The parameter `message_bytes`.
std::size_t message_bytes_of(const Parameters& parameters);

// The parameter `keys`. A stateful scheme signs with one key after another instead, because each takes
// seconds to make.
std::size_t wallet_count_of(const Parameters& parameters, const Scheme& scheme);

// `messages` distinct random messages of `message_bytes`, signed by `keys` keys in turn.
class SignedMessages {
 public:
  SignedMessages(const Corpus& corpus, const Scheme& scheme, const Parameters& parameters);

  const std::string& name() const { return name_; }  // in the corpus
  std::size_t size() const { return entries_.size(); }
  const SignedMessage& operator[](std::size_t index) const { return entries_[index]; }
  std::size_t distinct_keys() const { return distinct_keys_; }

  // Of these signatures or, if needs_inputs_over_life(), of all that a key makes.
  const SignatureSizes& sizes() const { return sizes_; }

  void verify_all() const;
  [[noreturn]] void throw_rejected() const;

 private:
  const Corpus& corpus_;
  const Scheme& scheme_;
  SignatureSizes sizes_;
  std::string name_;
  MappedFile file_;
  std::vector<SignedMessage> entries_;
  std::size_t distinct_keys_ = 0;
};

}  // namespace pqsb
