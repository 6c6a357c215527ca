#include "workloads/blocks/validation.h"

#include <string_view>
#include <unordered_set>

#include "support/errors.h"
#include "workloads/blocks/block_clock.h"
#include "workloads/blocks/tampering.h"

namespace pqsb {
namespace {

[[noreturn]] void fail_on_stored_block(const Scheme& scheme, const Corpus& corpus, const StoredBlock& block,
                                       const chain::Verdict& verdict) {
  throw Fault(corpus.rejection_message(scheme.label(), block.name()) + " (" + chain::describe(verdict) + ")");
}

Result facts_of(const Scheme& scheme, ByteView block, std::span<const chain::Transaction> transactions) {
  std::unordered_set<std::string_view> senders;
  std::uint64_t signature_bytes = 0;
  for (const auto& [body, signature, transfer] : transactions) {
    senders.emplace(reinterpret_cast<const char*>(transfer.sender.data()), transfer.sender.size());
    signature_bytes += signature.size();
  }
  Result result;
  result.facts["batched"] = scheme.has_batches();
  result.add_count("transactions", transactions.size());
  result.add_count("senders", senders.size());
  result.add_count("block_bytes", block.size());
  result.facts["signature_bytes_mean"] =
      static_cast<double>(signature_bytes) / static_cast<double>(transactions.size());
  return result;
}

}  // namespace

Result prove_block(const Scheme& scheme, const Corpus& corpus, const BlockShape& shape, Accounts accounts) {
  const StoredBlock block(corpus, scheme, shape);
  chain::BlockView view;
  if (const chain::Verdict verdict = view.parse(block.bytes(), shape.party_bytes(scheme))) {
    fail_on_stored_block(scheme, corpus, block, verdict);
  }
  chain::Validator validator = block.validator(accounts);
  prove_tampering_fails(validator, view.transactions());
  if (accounts == Accounts::kChecked) {
    prove_repeat_fails(validator, view.transactions(), chain::Reason::kReplay);
  } else if (scheme.has_indices()) {
    prove_repeat_fails(validator, view.transactions(), chain::Reason::kSpentIndex);
  }
  return facts_of(scheme, block.bytes(), view.transactions());
}

Result time_block(const Job& job, const Scheme& scheme, const Corpus& corpus, const BlockShape& shape,
                  Accounts accounts, const chain::Threads& threads) {
  const StoredBlock block(corpus, scheme, shape);
  BlockClock clock(job, threads, shape.transactions);
  chain::Validator validator = block.validator(accounts, clock.threads());
  for (std::size_t sample = 0; sample < job.warmup + job.samples; ++sample) {
    validator.retract();
    const chain::Verdict verdict = clock.time([&] { return validator.append(block.bytes(), clock); });
    if (verdict) fail_on_stored_block(scheme, corpus, block, verdict);
  }

  Result result = facts_of(scheme, block.bytes(), validator.transactions());
  result.series["total"] = clock.total();
  result.series["hash"] = clock.of(chain::Phase::kHash);
  result.series["signatures"] = clock.of(chain::Phase::kSignatures);
  if (accounts == Accounts::kChecked) {
    result.series["state"] = clock.of(chain::Phase::kState);
    result.add_count("state_bytes_per_account", validator.state_bytes_per_account());
  }
  return result;
}

}  // namespace pqsb
