#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "scheme/scheme.h"

namespace pqsb {

// What a signer must remember, if it is never to spend a one-time index twice.
struct SignerState {
  KeyPair key;  // empty while there is none
  std::uint64_t signatures_made = 0;
};

// One party's key, or for a stateful scheme its succession of keys. It uses the scheme's signer(), and the
// scheme must outlive it.
class Signer {
 public:
  // Starts with the key in `state`, if any. New keys follow from the seed and the name, so a stateful
  // scheme needs a new name for each signer.
  Signer(const Scheme& scheme, std::uint64_t seed, std::string name, SignerState state = {});

  // Each reserve() takes it to the next of one key's `states`, round and round.
  static Signer touring(const Scheme& scheme, std::vector<SignerState> states);

  // A copy would spend the same indices again.
  Signer(const Signer&) = delete;
  Signer& operator=(const Signer&) = delete;
  Signer(Signer&&) = default;
  Signer& operator=(Signer&&) = default;

  // Call off the clock, before public_key() and sign(). Replaces a stateful key that has fewer than
  // `signatures` left (a fresh one is always kept), and then returns true.
  bool reserve(std::uint64_t signatures = 1);

  ByteView public_key() const { return state_.key.public_key; }

  // Allocates nothing. Fails if the key is exhausted: a key generation must never hide in a signing time.
  ByteView sign(MutableBytes out, ByteView message);
  Bytes sign(ByteView message);

  const SignerState& state() const { return state_; }

 private:
  void make_key();

  const Scheme* scheme_;
  std::uint64_t seed_;
  std::string name_;
  SignerState state_;
  std::uint64_t keys_made_ = 0;
  std::vector<SignerState> tour_;
  std::size_t stops_made_ = 0;
};

}  // namespace pqsb
