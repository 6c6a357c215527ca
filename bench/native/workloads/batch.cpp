// Verification in batches, one call to a sample.
#include <vector>

#include "corpus/signed_messages.h"
#include "support/errors.h"
#include "timing/lead_in.h"
#include "workloads/workload.h"

namespace pqsb {
namespace {

std::size_t batch_size_of(const Job& job, const Scheme& scheme) {
  if (!scheme.has_batches()) throw Unsupported(scheme.label() + " does not verify in batches");
  // No signature comes twice in a batch, where the second would be cheaper.
  return job.parameters.count("batch_size", 1, job.parameters.count("messages"));
}

// The signed messages, cut into whole batches. Batch n is the same in every round.
class Batches {
 public:
  Batches(const Job& job, const Scheme& scheme, const Corpus& corpus)
      : scheme_(scheme),
        items_(batch_size_of(job, scheme)),
        verdicts_(items_.size()),
        inputs_(corpus, scheme, job.parameters) {}

  std::size_t size() const { return inputs_.size() / items_.size(); }
  std::size_t batch_size() const { return items_.size(); }
  const SignedMessages& inputs() const { return inputs_; }

  void select(std::size_t batch) {
    for (std::size_t place = 0; place < items_.size(); ++place) {
      const SignedMessage& input = inputs_[batch * items_.size() + place];
      // Another implementation wrote the key, and a module is told no key's length.
      if (input.public_key.size() != scheme_.public_key_bytes()) inputs_.throw_rejected();
      items_[place] = item_of(input.signature, input.message, input.public_key);
    }
  }

  void shorten_last_message() { --items_.back().message_bytes; }

  std::optional<std::size_t> first_rejected() { return scheme_.first_rejected(items_, verdicts_); }

 private:
  const Scheme& scheme_;
  std::vector<pqsb_batch_item> items_;
  Bytes verdicts_;
  SignedMessages inputs_;
};

Result prepare_batch(const Job& job, const Scheme& scheme, const Corpus& corpus) {
  Batches batches(job, scheme, corpus);
  for (std::size_t batch = 0; batch < batches.size(); ++batch) {
    batches.select(batch);
    if (batches.first_rejected()) batches.inputs().throw_rejected();
  }
  batches.shorten_last_message();
  if (batches.first_rejected() != batches.batch_size() - 1) {
    scheme.fail("does not single out a changed message in a batch of " +
                std::to_string(batches.batch_size()));
  }
  return {};
}

Result measure_batch(const Job& job, const Scheme& scheme, const Corpus& corpus) {
  Batches batches(job, scheme, corpus);
  batches.select(job.input_for(0, batches.size()));
  lead_in([&] { return batches.first_rejected(); });
  Recorder recorder(job.warmup, job.samples);
  for (std::size_t step = 0; step < job.warmup + job.samples; ++step) {
    batches.select(job.input_for(step, batches.size()));
    if (recorder.time([&] { return batches.first_rejected(); })) batches.inputs().throw_rejected();
  }
  Result result;
  Series& time = result.series["time"] = recorder.finish();
  time.operations.assign(time.ns.size(), batches.batch_size());
  result.add_count("distinct_inputs", batches.size());
  result.add_count("distinct_keys", batches.inputs().distinct_keys());
  return result;
}

const Registration kBatch("batch", prepare_batch, measure_batch);

}  // namespace
}  // namespace pqsb
