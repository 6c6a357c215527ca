#include "bitcoin/spend_validator.h"

#include <algorithm>

namespace pqsb::bitcoin {

using chain::Reason;
using chain::Refusal;
using chain::Verdict;

std::optional<Reason> find_signature(const Scheme& scheme, const Spend& spend, const Coin& coin,
                                     pqsb_batch_item& item, chain::Hash& digest) {
  if (chain::hash160(spend.public_key) != coin.owner) return Reason::kWrongKey;
  // A coin may be locked to any bytes, and a module is told no key's length.
  if (spend.public_key.size() != scheme.public_key_bytes()) return Reason::kBadSignature;
  digest = signature_digest(spend, coin);
  item = item_of(spend.signature, digest, spend.public_key);
  return std::nullopt;
}

SpendValidator::SpendValidator(const Scheme& scheme, std::span<const Coin> coins, std::uint64_t max_weight,
                               const chain::Threads& threads)
    : scheme_(scheme), max_weight_(max_weight), checks_(scheme, threads) {
  for (const Coin& coin : coins) {
    if (numbers_.add(coin.outpoint).second) coins_.push_back(coin);
  }
}

Verdict SpendValidator::validate(ByteView block) {
  if (const Verdict verdict = parse(block)) return verdict;
  const auto find = [this](std::size_t position, pqsb_batch_item& item,
                           chain::Hash& digest) -> std::optional<Reason> {
    const Spend& spend = spends_[position].spend;
    const std::optional<std::size_t> number = numbers_.find(spend.outpoint);
    if (!number) return Reason::kUnknownCoin;
    return find_signature(scheme_, spend, coins_[*number], item, digest);
  };
  return checks_.run(spends_.size(), find, [this] { return spend_coins(); });
}

Verdict SpendValidator::parse(ByteView block) {
  spends_.clear();
  weight_ = 0;
  // Every byte weighs at least one unit.
  if (block.size() > max_weight_) return Refusal{Reason::kTooLarge};
  for (chain::Cursor cursor(block); !cursor.rest().empty();) {
    ParsedSpend parsed;
    if (const std::optional<Reason> reason = parse_spend(cursor, parsed)) {
      return Refusal{*reason, spends_.size()};
    }
    weight_ += weight(parsed.spend);
    if (weight_ > max_weight_) return Refusal{Reason::kTooLarge};
    spends_.push_back(parsed);
  }
  return std::nullopt;
}

Verdict SpendValidator::spend_coins() {
  spent_.assign(coins_.size(), false);
  one_time_indices_.roll_back();
  for (std::size_t position = 0; position < spends_.size(); ++position) {
    if (const std::optional<Reason> reason = spend_coin(spends_[position])) return Refusal{*reason, position};
  }
  return std::nullopt;
}

std::optional<Reason> SpendValidator::spend_coin(const ParsedSpend& parsed) {
  const std::optional<std::size_t> number = numbers_.find(parsed.spend.outpoint);
  if (!number) return Reason::kUnknownCoin;
  if (spent_[*number]) return Reason::kDoubleSpend;
  spent_[*number] = true;
  const Coin& coin = coins_[*number];
  if (parsed.paid > coin.value) return Reason::kOverspending;
  if (!scheme_.has_indices()) return std::nullopt;
  chain::Address owner{};
  std::ranges::copy(coin.owner, owner.begin());
  return one_time_indices_.spend_index(owner, scheme_.signature_index(parsed.spend.signature));
}

}  // namespace pqsb::bitcoin
