// The time to reach a verdict on one class of input, with valid input as the reference.
#include <iterator>
#include <optional>
#include <set>
#include <sstream>

#include "corpus/signed_messages.h"
#include "support/errors.h"
#include "timing/lead_in.h"
#include "workloads/crafting/crafted_input.h"
#include "workloads/workload.h"

namespace pqsb {
namespace {

using Bits = std::set<std::uint64_t>;

// A signature of a malleable scheme may stay valid with one of these flipped, so that is no invalid input.
Bits malleable_bits_of(const Parameters& parameters) {
  std::istringstream listed(parameters.has("malleable_bits") ? parameters.text("malleable_bits") : "");
  return {std::istream_iterator<std::uint64_t>(listed), {}};
}

void flip_random_bit(Bytes& bytes, RandomStream& random, const Bits& spared = {}) {
  if (spared.size() >= 8 * bytes.size())
    throw Error("'malleable_bits' leaves no bit of the signature to flip");
  std::uint64_t bit = random.below(8 * bytes.size());
  while (spared.contains(bit)) bit = random.below(8 * bytes.size());
  bytes[bit / 8] ^= static_cast<std::uint8_t>(1 << bit % 8);
}

// Input n is the same in every round, so that a slow input can be told from a slow moment.
class AlteredInputs {
 public:
  AlteredInputs(const Job& job, const Scheme& scheme, const Corpus& corpus)
      : scheme_(scheme),
        seed_(job.seed),
        kind_(
            job.parameters.choice("input", {"valid", "wrong-message", "flipped-bit", "garbage", "crafted"})),
        malleable_bits_(malleable_bits_of(job.parameters)),
        originals_(corpus, scheme, job.parameters) {
    if (kind_ == "crafted")
      crafted_ = crafting::crafted_input(corpus, originals_, job.parameters.count("tries"));
  }

  std::size_t size() const { return crafted_ ? 1 : originals_.size(); }
  const SignedMessages& originals() const { return originals_; }
  const std::optional<crafting::CraftedInput>& crafted() const { return crafted_; }

  // Valid input is copied like the rest, so that all classes meet the same caches.
  void select(std::size_t index) {
    const SignedMessage original = crafted_ ? crafted_->input.view() : originals_[index];
    public_key_ = original.public_key;
    message_.assign(original.message.begin(), original.message.end());
    signature_.assign(original.signature.begin(), original.signature.end());
    index_ = index;

    RandomStream random(seed_, kind_, index);
    if (kind_ == "wrong-message") flip_random_bit(message_, random);
    if (kind_ == "flipped-bit") flip_random_bit(signature_, random, malleable_bits_);
    if (kind_ == "garbage") random.fill(signature_);
  }

  bool verify() const { return scheme_.verify(signature_, message_, public_key_); }

  void check_verdict(bool accepted) const {
    if (accepted == (kind_ == "valid")) return;
    if (!accepted) originals_.throw_rejected();
    throw Fault(scheme_.label() + " accepts invalid input (" + kind_ + ", number " + std::to_string(index_) +
                ")");
  }

 private:
  const Scheme& scheme_;
  std::uint64_t seed_;
  std::string kind_;
  Bits malleable_bits_;
  SignedMessages originals_;
  std::optional<crafting::CraftedInput> crafted_;
  std::size_t index_ = 0;
  ByteView public_key_;
  Bytes message_;
  Bytes signature_;
};

Result prepare_rejection(const Job& job, const Scheme& scheme, const Corpus& corpus) {
  AlteredInputs inputs(job, scheme, corpus);
  inputs.originals().verify_all();  // or the rejections would show nothing
  for (std::size_t index = 0; index < inputs.size(); ++index) {
    inputs.select(index);
    inputs.check_verdict(inputs.verify());
  }
  return {};
}

Result measure_rejection(const Job& job, const Scheme& scheme, const Corpus& corpus) {
  AlteredInputs inputs(job, scheme, corpus);
  inputs.select(job.input_for(0, inputs.size()));
  lead_in([&] { return inputs.verify(); });
  Recorder recorder(job.warmup, job.samples);
  for (std::size_t step = 0; step < job.warmup + job.samples; ++step) {
    inputs.select(job.input_for(step, inputs.size()));
    inputs.check_verdict(recorder.time([&] { return inputs.verify(); }));
  }
  Result result;
  result.series["time"] = recorder.finish();
  result.add_count("distinct_inputs", inputs.size());
  if (const auto& crafted = inputs.crafted()) {
    result.add_count("chain_steps", crafted->chain_steps);
    result.add_count("max_chain_steps", crafted->max_chain_steps);
    result.facts["valid_chain_steps"] = crafted->valid_chain_steps;
  }
  return result;
}

const Registration kRejection("rejection", prepare_rejection, measure_rejection);

}  // namespace
}  // namespace pqsb
