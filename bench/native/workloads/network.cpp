// Signing the load of a network, which the program in modules/cometbft then runs.

#include "corpus/signed_messages.h"
#include "support/errors.h"
#include "workloads/workload.h"

namespace pqsb {
namespace {

// A transaction is its sender's key, a body of this size, and a signature on the body.
constexpr std::int64_t kBodyBytes = 96;
constexpr std::int64_t kSenders = 16;
// What waits after the last block but one, and one transaction to forge.
constexpr std::uint64_t kSpareBlocks = 1;
constexpr std::uint64_t kSpareTransactions = 3;

std::uint64_t bytes_of(const SignedMessage& each) {
  return each.public_key.size() + each.message.size() + each.signature.size();
}

// Only signing tells how long the signatures are, so a few come first.
Bytes sign_load(const Scheme& scheme, const Corpus& corpus, std::uint64_t wanted_bytes) {
  for (std::uint64_t count = kSenders;;) {
    const SignedMessages messages(
        corpus, scheme,
        {{"message_bytes", kBodyBytes}, {"keys", kSenders}, {"messages", static_cast<std::int64_t>(count)}});
    std::uint64_t bytes = 0;
    for (std::size_t i = kSpareTransactions; i < count; ++i) bytes += bytes_of(messages[i]);
    if (bytes < wanted_bytes) {
      count =
          kSpareTransactions + 1 + (wanted_bytes + wanted_bytes / 50) * (count - kSpareTransactions) / bytes;
      continue;
    }
    Bytes load;
    for (std::size_t i = 0; i < count; ++i) {
      const SignedMessage& each = messages[i];
      append_u64(load, bytes_of(each));
      for (const ByteView part : {each.public_key, each.message, each.signature})
        load.insert(load.end(), part.begin(), part.end());
    }
    return load;
  }
}

Result prepare_network(const Job& job, const Scheme& scheme, const Corpus& corpus) {
  const std::uint64_t blocks = job.warmup + job.parameters.count("blocks") + kSpareBlocks;
  const std::uint64_t bytes = blocks * job.parameters.count("block_bytes");
  const std::string name = "load-" + std::to_string(bytes) + "bytes" + life_suffix(scheme);
  const MappedFile load = corpus.get(name, [&] { return sign_load(scheme, corpus, bytes); });
  SignatureSizes sizes;
  for (FieldReader reader(load.bytes(), name); !reader.done();) sizes.add(reader.field().size());
  Result result;
  result.add_count("signed_transactions", sizes.count);
  result.add_count("signed_bytes", sizes.total);
  result.facts["load"] = corpus.path(name);
  return result;
}

Result measure_network(const Job& /*job*/, const Scheme& /*scheme*/, const Corpus& /*corpus*/) {
  throw Error("a network is run by its nodes: give them the load that `prepare` names");
}

const Registration kNetwork("network", prepare_network, measure_network);

}  // namespace
}  // namespace pqsb
