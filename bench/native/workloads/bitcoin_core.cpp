// One P2WPKH spend through Bitcoin Core's script interpreter, and the same spend through our own check.
#include <vector>

#include "bitcoin/core_interpreter.h"
#include "bitcoin/spend_validator.h"
#include "support/errors.h"
#include "timing/lead_in.h"
#include "workloads/blocks/stored_spends.h"
#include "workloads/blocks/tampering.h"
#include "workloads/workload.h"

namespace pqsb {
namespace {

const std::string& interpreter_of(const Job& job) {
  if (job.interpreter.empty()) throw Error("the job must name Bitcoin Core's library as its 'interpreter'");
  return job.interpreter;
}

// Each side has read every spend beforehand, as a node has before it runs any script.
class SpendsOnBothSides {
 public:
  SpendsOnBothSides(const Job& job, const Scheme& scheme, const Corpus& corpus)
      : scheme_(scheme), corpus_(corpus), core_(interpreter_of(job)), stored_(job, scheme, corpus) {
    chain::Cursor cursor(stored_.block);
    for (const bitcoin::Coin& coin : stored_.coins) {
      bitcoin::ParsedSpend parsed;
      if (bitcoin::parse_spend(cursor, parsed)) throw Error("a stored spend does not parse");
      ours_.push_back(parsed.spend);
      in_core_.push_back(core_.read(parsed.spend, coin));
    }
  }

  std::size_t size() const { return ours_.size(); }
  const std::string& interpreter() const { return core_.description(); }

  bool we_accept(std::size_t number) const {
    pqsb_batch_item item{};
    chain::Hash digest{};
    return !bitcoin::find_signature(scheme_, ours_[number], stored_.coins[number], item, digest) &&
           scheme_.verify(item);
  }

  bool core_accepts(std::size_t number) const {
    return core_.refusal_of(in_core_[number], scheme_) == nullptr;
  }

  // A refusal is the scheme's only if our own check shares it.
  [[noreturn]] void throw_refused(std::size_t number) const {
    const char* refusal = core_.refusal_of(in_core_[number], scheme_);
    if (refusal == nullptr || !we_accept(number))
      throw Fault(corpus_.rejection_message(scheme_.label(), stored_.name));
    throw Error("Bitcoin Core refuses spend " + std::to_string(number) + ", which we accept: " + refusal);
  }

  void prove_tampering_fails() const {
    bitcoin::SpendValidator validator(scheme_, stored_.coins, stored_.max_weight);
    pqsb::prove_tampering_fails(validator, stored_.block);

    for (ByteView bitcoin::Spend::* field :
         {&bitcoin::Spend::signature, &bitcoin::Spend::public_key, &bitcoin::Spend::outputs}) {
      bitcoin::Spend changed = ours_.front();
      Bytes bytes((changed.*field).begin(), (changed.*field).end());
      // The outputs start with an amount; a changed length would not parse.
      bytes[field == &bitcoin::Spend::outputs ? 0 : bytes.size() / 2] ^= 1;
      changed.*field = bytes;
      if (core_.refusal_of(core_.read(changed, stored_.coins.front()), scheme_) == nullptr) {
        throw Error("Bitcoin Core accepts a spend with a changed signature, key or output");
      }
    }
  }

 private:
  const Scheme& scheme_;
  const Corpus& corpus_;
  bitcoin::CoreInterpreter core_;
  StoredSpends stored_;
  std::vector<bitcoin::Spend> ours_;
  std::vector<bitcoin::CoreInterpreter::CoreSpend> in_core_;
};

Result prepare_bitcoin_core(const Job& job, const Scheme& scheme, const Corpus& corpus) {
  const SpendsOnBothSides spends(job, scheme, corpus);
  if (!spends.core_accepts(0)) spends.throw_refused(0);
  spends.prove_tampering_fails();
  return {};
}

Result measure_bitcoin_core(const Job& job, const Scheme& scheme, const Corpus& corpus) {
  const SpendsOnBothSides spends(job, scheme, corpus);
  Result result;
  lead_in([&] { return spends.we_accept(job.input_for(0, spends.size())); });
  // One side after the other: in turns, the second would verify a signature that the CPU has just seen.
  const bool core_goes_first = RandomStream(job.seed, "first side", job.round).below(2) == 0;
  for (const bool in_core : {core_goes_first, !core_goes_first}) {
    Recorder recorder(job.warmup, job.samples);
    for (std::size_t step = 0; step < job.warmup + job.samples; ++step) {
      const std::size_t number = job.input_for(step, spends.size());
      if (!recorder.time([&] { return in_core ? spends.core_accepts(number) : spends.we_accept(number); })) {
        spends.throw_refused(number);
      }
    }
    result.series[in_core ? "core" : "own"] = recorder.finish();
  }
  result.add_count("distinct_inputs", spends.size());
  result.facts["interpreter"] = spends.interpreter();
  return result;
}

const Registration kBitcoinCore("bitcoin-core", prepare_bitcoin_core, measure_bitcoin_core);

}  // namespace
}  // namespace pqsb
