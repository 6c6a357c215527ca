#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "corpus/corpus.h"
#include "scheme/signer.h"

namespace pqsb {

// Secret keys are filed by library, because two implementations of a scheme need not store them alike.
std::string key_file_name(const Scheme& scheme);

// The corpus's first `count` signers. Their keys are made once and serve every workload.
//
// Stateful keys are taken out of the corpus here and put back by save(). Without that call, as after a
// crash, they are lost and new ones follow, so that no index is spent twice.
class Wallets {
 public:
  Wallets(const Corpus& corpus, const Scheme& scheme, std::size_t count);

  // To sign what will be verified. If needs_inputs_over_life(), there is one signer, whatever the count:
  // each would have to sign through a life.
  static Wallets for_inputs(const Corpus& corpus, const Scheme& scheme, std::size_t count);

  std::size_t size() const { return signers_.size(); }
  Signer& operator[](std::size_t index) { return signers_[index]; }

  // Call when all signing is done. The signers are gone afterwards.
  void save();

 private:
  Wallets(const Corpus& corpus, const Scheme& scheme, Signer lone);

  void load_stateless(std::size_t count);
  void take_stateful(std::size_t count);

  const Corpus& corpus_;
  const Scheme& scheme_;
  std::string file_name_;  // empty if there is nothing to put back
  std::vector<Signer> signers_;
};

}  // namespace pqsb
