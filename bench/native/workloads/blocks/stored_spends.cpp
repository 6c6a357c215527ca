#include "workloads/blocks/stored_spends.h"

#include <algorithm>

#include "bitcoin/full_block.h"
#include "corpus/key_life.h"
#include "corpus/wallets.h"
#include "workloads/blocks/senders.h"

namespace pqsb {
namespace {

// The corpus's file holds the spends as one field, and then their coins.
Bytes sign_spends(const Corpus& corpus, const Scheme& scheme, std::size_t senders, std::uint64_t max_weight) {
  Wallets wallets = Wallets::for_inputs(corpus, scheme, senders);
  const bitcoin::FullBlock block =
      bitcoin::fill_block(scheme, as_senders(wallets), max_weight, corpus.seed());
  wallets.save();
  Bytes file;
  append_field(file, block.spends);
  for (const bitcoin::Coin& coin : block.coins) {
    chain::append(file, coin.outpoint);
    append_u64(file, coin.value);
    chain::append(file, coin.owner);
  }
  return file;
}

}  // namespace

StoredSpends::StoredSpends(const Job& job, const Scheme& scheme, const Corpus& corpus)
    : max_weight(job.parameters.count("block_weight")),
      senders(std::min(job.parameters.count("senders"), bitcoin::spends_that_fit(scheme, max_weight))),
      name("bitcoin-senders" + std::to_string(senders) + "-weight" + std::to_string(max_weight) +
           life_suffix(scheme)),
      file(corpus.get(name, [&] { return sign_spends(corpus, scheme, senders, max_weight); })) {
  chain::Cursor cursor(file.bytes());
  block = cursor.field();
  while (!cursor.rest().empty()) {
    coins.push_back({.outpoint = cursor.read<bitcoin::Outpoint>(),
                     .value = cursor.read<std::uint64_t>(),
                     .owner = cursor.read<bitcoin::KeyHash>()});
  }
}

}  // namespace pqsb
