#include "workloads/blocks/stored_block.h"

#include <charconv>
#include <filesystem>

#include "corpus/key_life.h"
#include "corpus/wallets.h"
#include "support/errors.h"
#include "workloads/blocks/senders.h"
#include "workloads/blocks/traffic.h"

namespace pqsb {
namespace {

// All that decides a block's bytes, but its length. A cache changes only what the validator keeps.
std::string family_name(const Scheme& scheme, const BlockShape& shape) {
  const bool by_key = shape.key_location == chain::KeyLocation::kTransaction;
  return std::string("transfers-by-") + (by_key ? "key" : "address") + "-senders" +
         std::to_string(shape.senders) + "-payload" + std::to_string(shape.payload_bytes) +
         life_suffix(scheme) + "-count";
}

std::string block_name(const Scheme& scheme, const BlockShape& shape) {
  return family_name(scheme, shape) + std::to_string(shape.transactions) + "-block";
}

std::string accounts_name(const Scheme& scheme, const BlockShape& shape) {
  return family_name(scheme, shape) + std::to_string(shape.transactions) + "-accounts";
}

// A block is of no use without its accounts.
std::optional<MappedFile> find_block(const Corpus& corpus, const Scheme& scheme, const BlockShape& shape) {
  if (!corpus.find(accounts_name(scheme, shape))) return std::nullopt;
  return corpus.find(block_name(scheme, shape));
}

// The shortest stored block that starts with the wanted transactions.
std::optional<BlockShape> find_longer(const Corpus& corpus, const Scheme& scheme, const BlockShape& shape) {
  const std::string family = family_name(scheme, shape);
  const std::filesystem::path folder = std::filesystem::path(corpus.path(family)).parent_path();
  std::optional<BlockShape> best;
  for (const auto& entry : std::filesystem::directory_iterator(folder)) {
    const std::string file = entry.path().filename().string();
    const std::size_t start = file.find(family);
    if (start == std::string::npos) continue;
    BlockShape found = shape;
    std::from_chars(file.data() + start + family.size(), file.data() + file.size(), found.transactions);
    const bool better =
        found.transactions > shape.transactions && (!best || found.transactions < best->transactions);
    if (better && find_block(corpus, scheme, found)) best = found;
  }
  return best;
}

Bytes cut_block(const Corpus& corpus, const Scheme& scheme, const BlockShape& shape,
                const BlockShape& longer) {
  const MappedFile source(corpus.path(block_name(scheme, longer)));
  chain::BlockView view;
  if (view.parse(source.bytes(), shape.party_bytes(scheme))) {
    throw Fault(corpus.rejection_message(scheme.label(), block_name(scheme, longer)));
  }
  corpus.put(accounts_name(scheme, shape), MappedFile(corpus.path(accounts_name(scheme, longer))).bytes());
  return chain::pack(chain::genesis(), view.transactions().first(shape.transactions));
}

Bytes sign_block(const Corpus& corpus, const Scheme& scheme, const BlockShape& shape) {
  Wallets wallets = Wallets::for_inputs(corpus, scheme, shape.senders);
  Traffic traffic(scheme, as_senders(wallets), shape, corpus.seed());
  Bytes block = traffic.next_block(chain::genesis());
  wallets.save();
  corpus.put(accounts_name(scheme, shape), traffic.accounts());
  return block;
}

MappedFile get_block(const Corpus& corpus, const Scheme& scheme, const BlockShape& shape) {
  shape.require_valid(scheme);
  if (std::optional<MappedFile> block = find_block(corpus, scheme, shape)) return std::move(*block);
  const std::string name = block_name(scheme, shape);
  corpus.require_preparing(name);
  // An old block must not outlive its accounts, should this process end between the two new files.
  std::filesystem::remove(corpus.path(name));
  const std::optional<BlockShape> longer = find_longer(corpus, scheme, shape);
  corpus.put(name, longer ? cut_block(corpus, scheme, shape, *longer) : sign_block(corpus, scheme, shape));
  return MappedFile(corpus.path(name));
}

}  // namespace

StoredBlock::StoredBlock(const Corpus& corpus, const Scheme& scheme, const BlockShape& shape)
    : scheme_(scheme),
      key_location_(shape.key_location),
      name_(block_name(scheme, shape)),
      accounts_path_(corpus.path(accounts_name(scheme, shape))),
      block_(get_block(corpus, scheme, shape)) {}

chain::Validator StoredBlock::validator(Accounts accounts, const chain::Threads& threads) const {
  if (accounts == Accounts::kIgnored) return {scheme_, {.key_location = key_location_}, threads};
  const MappedFile file(accounts_path_);
  const auto allocations = chain::parse_allocations(file.bytes(), scheme_.public_key_bytes(), accounts_path_);
  return {scheme_, {.key_location = key_location_, .accounts = allocations}, threads};
}

}  // namespace pqsb
