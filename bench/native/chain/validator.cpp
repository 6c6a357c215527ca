#include "chain/validator.h"

#include <functional>

namespace pqsb::chain {
namespace {

constexpr std::size_t kTransactionsPerStep = 256;

std::span<const Allocation> opening_accounts(const Rules& rules) {
  return rules.accounts.value_or(std::span<const Allocation>());
}

}  // namespace

Validator::Validator(const Scheme& scheme, const Rules& rules, const Threads& threads)
    : scheme_(scheme),
      key_location_(rules.key_location),
      max_block_bytes_(rules.max_block_bytes),
      has_accounts_(rules.accounts.has_value()),
      keys_(scheme, rules.key_location, opening_accounts(rules)),
      ledger_(opening_accounts(rules)),
      after_step_(threads.after_step),
      checks_(scheme, threads) {}

Verdict Validator::append(ByteView block) {
  PhaseObserver nobody;
  return append(block, nobody);
}

Verdict Validator::append(ByteView block, PhaseObserver& observer) {
  ledger_.checkpoint();
  tip_before_ = tip_;
  Verdict verdict = check_form_and_link(block);
  if (!verdict) verdict = check_contents(block, observer);
  if (verdict) {
    ledger_.roll_back();
  } else {
    tip_ = tip_of(block);
  }
  return verdict;
}

void Validator::retract() {
  ledger_.roll_back();
  tip_ = tip_before_;
}

std::size_t Validator::state_bytes_per_account() const {
  return sizeof(Address) + sizeof(Account::balance) + sizeof(Account::nonce) +
         (scheme_.stateful() ? sizeof(Account::next_index) : 0) + keys_.bytes_per_account();
}

Verdict Validator::check_form_and_link(ByteView block) {
  if (block.size() > max_block_bytes_) return Refusal{Reason::kTooLarge};
  const std::size_t name_bytes = party_bytes(key_location_, scheme_.public_key_bytes());
  if (const Verdict verdict = view_.parse(block, name_bytes)) return verdict;
  if (view_.header().index != std::uint64_t{tip_.index} + 1) return Refusal{Reason::kWrongIndex};
  if (view_.header().previous_hash != tip_.hash) return Refusal{Reason::kWrongLink};
  return std::nullopt;
}

// Hash and state cannot be split among threads, so they go first, while any helpers check signatures.
Verdict Validator::check_contents(ByteView block, PhaseObserver& observer) {
  const auto find = [this](std::size_t position, pqsb_batch_item& item, Hash& /*digest*/) {
    return keys_.find_signature(view_.transactions()[position], item);
  };
  const auto serial_work = [&] {
    const Verdict verdict = check_hash_and_state(block, observer);
    if (!checks_.has_helpers()) observer.begin(Phase::kSignatures);
    return verdict;
  };
  if (checks_.has_helpers()) observer.begin(Phase::kSignatures);
  const Verdict verdict = checks_.run(view_.transactions().size(), find, std::cref(serial_work));
  observer.end(Phase::kSignatures);
  return verdict;
}

Verdict Validator::check_hash_and_state(ByteView block, PhaseObserver& observer) {
  observer.begin(Phase::kHash);
  const bool hash_matches = block_hash(block, after_step_) == view_.header().hash;
  observer.end(Phase::kHash);
  if (!hash_matches) return Refusal{Reason::kWrongHash};

  observer.begin(Phase::kState);
  const Verdict verdict = apply_transactions();
  observer.end(Phase::kState);
  return verdict;
}

Verdict Validator::apply_transactions() {
  if (!has_accounts_ && !scheme_.has_indices()) return std::nullopt;
  addresses_.forget();
  const std::span<const Transaction> transactions = view_.transactions();
  for (std::size_t position = 0; position < transactions.size(); ++position) {
    if (const std::optional<Reason> reason = apply(transactions[position])) return Refusal{*reason, position};
    if (after_step_ && (position + 1) % kTransactionsPerStep == 0) after_step_();
  }
  return std::nullopt;
}

std::optional<Reason> Validator::apply(const Transaction& transaction) {
  const Transfer& transfer = transaction.transfer;
  const Address sender = address(transfer.sender);
  std::optional<Reason> reason;
  if (has_accounts_) {
    reason = ledger_.pay(sender, address(transfer.recipient), transfer.amount, transfer.nonce);
  }
  if (reason || !scheme_.has_indices()) return reason;
  return ledger_.spend_index(sender, scheme_.signature_index(transaction.signature));
}

Address Validator::address(ByteView party) {
  if (key_location_ == KeyLocation::kTransaction) return addresses_.address(party);
  return Cursor(party).read<Address>();
}

}  // namespace pqsb::chain
