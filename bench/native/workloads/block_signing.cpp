// Signing the published block's transfers, one sample each.

#include <algorithm>
#include <array>

#include "corpus/signing_keys.h"
#include "support/errors.h"
#include "workloads/blocks/tampering.h"
#include "workloads/blocks/traffic.h"
#include "workloads/workload.h"

namespace pqsb {
namespace {

constexpr BlockShape kOneTransfer{.transactions = 1};

Result prepare_block_signing(const Job& job, const Scheme& scheme, const Corpus& corpus) {
  scheme.require_signing();
  BlockShape::published(job.parameters);
  SigningKeys keys(corpus, scheme, 1);
  const Bytes block = Traffic(scheme, std::array{&keys.for_input(0)}, kOneTransfer, corpus.seed())
                          .next_block(chain::genesis());
  chain::BlockView view;
  if (view.parse(block, scheme.public_key_bytes())) throw Error("a block that was just made does not parse");
  chain::Validator validator(scheme, {});
  prove_tampering_fails(validator, view.transactions());
  return {};
}

Result measure_block_signing(const Job& job, const Scheme& scheme, const Corpus& corpus) {
  scheme.require_signing();
  const std::uint64_t transactions = BlockShape::published(job.parameters).transactions;
  SigningKeys keys(corpus, scheme, 1);
  Signer& sender = keys.for_input(0);
  Traffic traffic(scheme, std::array{&sender}, kOneTransfer, corpus.seed());
  Bytes buffer(scheme.max_signature_bytes());
  Recorder recorder(job.warmup, job.samples);
  std::vector<std::pair<Bytes, Bytes>> made;
  const auto sign = [&](std::uint64_t number) {
    Signer& signer = keys.for_input(number);
    traffic.skip_to(number);
    Bytes body = traffic.next_draft().body;
    seed_modules(RandomStream(job.seed, "block-signing", number));
    const ByteView signature = recorder.time([&] { return signer.sign(buffer, body); });
    made.emplace_back(std::move(body), Bytes(signature.begin(), signature.end()));
  };

  // Warm-up signs transfers beyond the block's end, so that it rehearses none of the samples.
  for (std::size_t sample = 0; sample < job.warmup; ++sample) sign(transactions + sample);
  const std::uint64_t inputs = std::min<std::uint64_t>(transactions, job.repeated_inputs());
  for (std::size_t sample = 0; sample < job.samples; ++sample) sign((job.first_sample + sample) % inputs);

  Result result;
  Series& time = result.series["time"] = recorder.finish();
  for (const auto& [body, signature] : made) {
    time.work.push_back(digest_of_output(signature));
    if (!scheme.verify(signature, body, sender.public_key()))
      scheme.fail("rejects its own signature of a transfer");
  }
  return result;
}

const Registration kBlockSigning("block-signing", prepare_block_signing, measure_block_signing);

}  // namespace
}  // namespace pqsb
