#include "scheme/signer.h"

#include <utility>

#include "support/errors.h"

namespace pqsb {

Signer::Signer(const Scheme& scheme, std::uint64_t seed, std::string name, SignerState state)
    : scheme_(&scheme.signer()), seed_(seed), name_(std::move(name)), state_(std::move(state)) {
  if (state_.key.secret_key.empty()) make_key();
}

Signer Signer::touring(const Scheme& scheme, std::vector<SignerState> states) {
  Signer signer(scheme, 0, "", states.at(0));
  signer.tour_ = std::move(states);
  return signer;
}

void Signer::make_key() { state_ = {scheme_->keygen(RandomStream(seed_, name_, keys_made_++)), 0}; }

bool Signer::reserve(std::uint64_t signatures) {
  if (!tour_.empty()) {
    state_ = tour_[stops_made_++ % tour_.size()];
    return false;
  }
  const std::uint64_t spent = state_.signatures_made;
  if (!scheme_->stateful() || spent == 0 || spent + signatures <= scheme_->signatures_per_key()) return false;
  make_key();
  return true;
}

ByteView Signer::sign(MutableBytes out, ByteView message) {
  if (!scheme_->stateful()) return scheme_->sign(out, message, state_.key.secret_key);

  if (state_.signatures_made >= scheme_->signatures_per_key()) {
    throw Error(scheme_->label() + " was asked to sign with an exhausted key");
  }
  const std::uint64_t unspent = state_.signatures_made++;
  const ByteView signature = scheme_->sign(out, message, state_.key.secret_key);
  if (scheme_->has_indices() && scheme_->signature_index(signature) != unspent) {
    scheme_->fail("does not advance its one-time index: a signature should have spent " +
                  std::to_string(unspent));
  }
  return signature;
}

Bytes Signer::sign(ByteView message) {
  Bytes signature(scheme_->max_signature_bytes());
  signature.resize(sign(signature, message).size());
  return signature;
}

}  // namespace pqsb
