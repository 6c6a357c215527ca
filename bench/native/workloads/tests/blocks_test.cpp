#include <gtest/gtest.h>

#include <filesystem>
#include <numeric>
#include <span>

#include "support/errors.h"
#include "tests/support/fixtures.h"
#include "workloads/blocks/stored_block.h"

namespace pqsb {
namespace {

using testing::error_of;
using testing::fault_of;
using testing::prepare;
using testing::prepare_and_measure;

class BlockWorkloads : public ::testing::Test {
 protected:
  Job job(const std::string& algorithm, std::initializer_list<Parameters::Values::value_type> changes = {}) {
    Parameters parameters = {{"transactions", 12}, {"senders", 3},
                             {"payload_bytes", 0}, {"key_location", std::string("transaction")},
                             {"threads", 1},       {"block_weight", 10'000}};
    for (const auto& [name, value] : changes) parameters.set(name, value);
    return testing::fake_job(folder, algorithm, parameters);
  }

  std::vector<std::string> files_named(const std::string& part) const {
    std::vector<std::string> paths;
    for (const auto& entry : std::filesystem::directory_iterator(folder.path())) {
      if (entry.path().filename().string().find(part) != std::string::npos) paths.push_back(entry.path());
    }
    return paths;
  }

  static void flip_last_bit(const std::string& path) {
    const MappedFile file(path);
    Bytes bytes(file.bytes().begin(), file.bytes().end());
    bytes.back() ^= 1;
    write_file_atomically(path, bytes);
  }

  static std::int64_t fact(const Result& result, const std::string& name) {
    return std::get<std::int64_t>(result.facts.at(name));
  }

  static ::testing::AssertionResult says(const std::string& text, const std::string& part) {
    return ::testing::AssertionResult(text.find(part) != std::string::npos) << text;
  }

  testing::TemporaryFolder folder;
};

TEST_F(BlockWorkloads, TransferSumsRealSignatureLengthsAndTimesItsParts) {
  const Result result = prepare_and_measure(workload_named("transfer"), job("varying"));
  const double mean = std::get<double>(result.facts.at("signature_bytes_mean"));
  EXPECT_LT(mean, testing::fake_scheme("varying").max_signature_bytes());
  EXPECT_DOUBLE_EQ(static_cast<double>(fact(result, "block_bytes")), 84 + 12 * (48 + 2 * 32 + mean));
  EXPECT_EQ(fact(result, "senders"), 1);
  ASSERT_EQ(result.series.size(), 3U);
  const auto ns = [&](const char* series, std::size_t sample) {
    return result.series.at(series).ns.at(sample);
  };
  for (std::size_t sample = 0; sample < 12; ++sample) {
    EXPECT_GE(ns("total", sample), ns("hash", sample).value_or(0) + ns("signatures", sample).value_or(0));
  }
}

TEST_F(BlockWorkloads, OnOneThreadASampleIsTheSumOfPiecesWithProbesBetween) {
  const Result result =
      prepare_and_measure(workload_named("transfer"), job("honest", {{"transactions", 200}}));
  const Series& total = result.series.at("total");
  const std::size_t each = total.pieces.size() / total.ns.size();
  ASSERT_GT(each, 5U);
  ASSERT_EQ(total.pieces.size(), each * total.ns.size());
  EXPECT_EQ(total.probes.size(), total.pieces.size() + 1);
  for (std::size_t sample = 0; sample < total.ns.size(); ++sample) {
    const auto pieces = std::span(total.pieces).subspan(sample * each, each);
    EXPECT_EQ(total.ns[sample], std::accumulate(pieces.begin(), pieces.end(), std::uint64_t{0}));
  }
  EXPECT_TRUE(result.series.at("signatures").pieces_of_total.has_value());
}

TEST_F(BlockWorkloads, OnSeveralThreadsASampleIsNotCut) {
  const Result result = prepare_and_measure(workload_named("account"), job("honest", {{"threads", 2}}));
  EXPECT_TRUE(result.series.at("total").pieces.empty());
  EXPECT_EQ(result.series.at("total").probes.size(), result.series.at("total").ns.size() + 1);
}

TEST_F(BlockWorkloads, AccountFollowsItsSettings) {
  const Result plain = prepare_and_measure(workload_named("account"), job("prepared"));
  const Result calls = prepare_and_measure(
      workload_named("account"),
      job("prepared", {{"payload_bytes", 100}, {"senders", 500}, {"key_location", std::string("chain")}}));
  EXPECT_EQ(fact(plain, "senders"), 3);
  EXPECT_EQ(fact(calls, "senders"), 12);
  EXPECT_EQ(fact(calls, "block_bytes") - fact(plain, "block_bytes"), 12 * 108);
  EXPECT_EQ(fact(calls, "state_bytes_per_account") - fact(plain, "state_bytes_per_account"), 32);
  EXPECT_EQ(plain.series.at("state").ns.size(), 12U);
}

TEST_F(BlockWorkloads, SeveralThreadsHaveNoCycleCount) {
  Job threaded = job("honest", {{"threads", 2}});
  threaded.cores = {threaded.cores.front(), threaded.cores.back()};
  for (const Workload& workload : {workload_named("account"), workload_named("bitcoin")}) {
    const Series total = prepare_and_measure(workload, threaded).series.at("total");
    EXPECT_EQ(total.ns.size(), 12U);
    EXPECT_TRUE(total.cycles.empty());
  }
}

TEST_F(BlockWorkloads, ImpossibleCellsAreRefusedBeforeAnySigning) {
  EXPECT_THROW(prepare(workload_named("account"), job("honest", {{"key_location", std::string("cache")}})),
               Unsupported);
  EXPECT_THROW(prepare(workload_named("account"), job("honest", {{"threads", 100'000}})), Unsupported);
  EXPECT_THROW(prepare(workload_named("bitcoin"), job("honest", {{"block_weight", 100}})), Unsupported);
  EXPECT_TRUE(says(
      error_of([&] { prepare(workload_named("transfer"), job("honest", {{"transactions", 100'000'000}})); }),
      "the limit is 2147483648"));
  EXPECT_TRUE(files_named("senders").empty());
}

TEST_F(BlockWorkloads, AModuleThatAcceptsEverythingFailsOnTheRehashedBlock) {
  const Job lenient = job("accepts-everything");
  for (const Workload& workload : {workload_named("block-signing"), workload_named("transfer"),
                                   workload_named("account"), workload_named("cold")}) {
    EXPECT_TRUE(
        says(fault_of([&] { prepare(workload, lenient); }), "a rehashed block with a changed signature"));
  }
  EXPECT_TRUE(says(fault_of([&] { prepare(workload_named("bitcoin"), lenient); }),
                   "a spend with a changed signature"));
}

TEST_F(BlockWorkloads, EveryTimedResultIsChecked) {
  const Job strict = job("rejects-everything");
  for (const Workload& workload : {workload_named("block-signing"), workload_named("transfer"),
                                   workload_named("account"), workload_named("bitcoin")}) {
    EXPECT_TRUE(says(fault_of([&] { prepare(workload, strict); }), "an honest"));
    EXPECT_TRUE(says(fault_of([&] { testing::measure(workload, strict); }),
                     workload.name == "block-signing" ? "rejects its own signature"
                                                      : "transaction 0: the signature does not verify"));
  }
}

TEST_F(BlockWorkloads, ShapesWithTheSameBytesShareOneBlock) {
  prepare(workload_named("transfer"), job("prepared"));
  const Result cold = prepare(workload_named("cold"), job("prepared"));
  prepare(workload_named("account"), job("prepared", {{"senders", 1}}));
  ASSERT_EQ(files_named("-block").size(), 1U);
  EXPECT_EQ(cold.command.back(), files_named("-block")[0]);
  EXPECT_THROW(testing::measure(workload_named("cold"), job("prepared")), Error);

  prepare(workload_named("account"), job("prepared", {{"key_location", std::string("chain")}}));
  prepare_and_measure(workload_named("account"), job("prepared", {{"key_location", std::string("cache")}}));
  EXPECT_EQ(files_named("-block").size(), 2U);
}

TEST_F(BlockWorkloads, AShortBlockIsCutFromALongerOne) {
  const Scheme scheme = testing::fake_scheme("stateful");
  const Corpus corpus(folder.path(), 1, Corpus::Mode::kPrepare);
  const StoredBlock longer(corpus, scheme, {.transactions = 20, .senders = 2});
  const StoredBlock shorter(corpus, scheme, {.transactions = 5, .senders = 2});
  // Signed anew, it would have other one-time indices.
  const ByteView cut = shorter.bytes().subspan(chain::kHeaderBytes);
  EXPECT_EQ(to_hex(cut), to_hex(longer.bytes().subspan(chain::kHeaderBytes, cut.size())));
  EXPECT_EQ(chain::describe(shorter.validator(Accounts::kChecked).append(shorter.bytes())), "accepted");

  // Sealing a cut would hide the damage to its source.
  flip_last_bit(corpus.path(longer.name()));
  const StoredBlock anew(corpus, scheme, {.transactions = 6, .senders = 2});
  EXPECT_NE(to_hex(anew.bytes().subspan(chain::kHeaderBytes, cut.size())), to_hex(cut));
}

TEST_F(BlockWorkloads, DamagedFilesAreMadeAgainAndNeverBlamedOnTheScheme) {
  for (const auto& [name, part] : {std::pair{"account", "-block"},
                                   {"account", "-accounts"},
                                   {"bitcoin", "bitcoin"},
                                   {"block-signing", "keys-"}}) {
    const Workload& workload = workload_named(name);
    prepare(workload, job("honest"));
    const std::string path = files_named(part).at(0);
    flip_last_bit(path);
    EXPECT_TRUE(says(error_of([&] { testing::measure(workload, job("honest")); }), "missing or damaged"));
    std::filesystem::resize_file(path, std::filesystem::file_size(path) - 1);
    EXPECT_NO_THROW(prepare_and_measure(workload, job("honest"))) << part;
  }
}

TEST_F(BlockWorkloads, TheyRecordWhetherBatchesWereUsed) {
  for (const char* name : {"transfer", "account", "bitcoin"}) {
    EXPECT_EQ(prepare_and_measure(workload_named(name), job("batched")).facts.at("batched"), Scalar(true));
    EXPECT_EQ(prepare_and_measure(workload_named(name), job("honest")).facts.at("batched"), Scalar(false));
  }
}

TEST_F(BlockWorkloads, ExhaustedKeysAreReplaced) {
  EXPECT_EQ(fact(prepare_and_measure(workload_named("transfer"), job("stateful-4")), "senders"), 3);
  EXPECT_EQ(
      fact(prepare_and_measure(workload_named("account"), job("stateful-4", {{"senders", 2}})), "senders"),
      4);
  const Result spends = prepare_and_measure(workload_named("bitcoin"), job("stateful-4", {{"senders", 1}}));
  EXPECT_EQ(fact(spends, "senders"), (fact(spends, "transactions") + 3) / 4);
  const Result signing = prepare_and_measure(workload_named("block-signing"), job("stateful-4"));
  EXPECT_EQ(signing.series.at("time").ns.size(), 12U);
}

TEST_F(BlockWorkloads, BitcoinReportsTheWeightThatItFilled) {
  const Result result = prepare_and_measure(workload_named("bitcoin"), job("honest"));
  const std::int64_t each =
      std::int64_t{3} * 113 + fact(result, "block_bytes") / fact(result, "transactions");
  EXPECT_EQ(fact(result, "transactions"), 10'000 / each);
  EXPECT_EQ(fact(result, "block_weight"), each * fact(result, "transactions"));
  EXPECT_EQ(std::get<double>(result.facts.at("weight_per_transaction")), static_cast<double>(each));
  EXPECT_EQ(fact(result, "senders"), 3);
}

}  // namespace
}  // namespace pqsb
