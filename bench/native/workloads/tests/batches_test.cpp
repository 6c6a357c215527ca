// The workloads `batch` and `aggregate`.
#include <set>

#include "tests/support/expectations.h"

namespace pqsb::testing {
namespace {

class ManyAtOnce : public ::testing::Test {
 protected:
  Job job(const std::string& algorithm, std::int64_t count = 9) {
    return fake_job(
        folder_, algorithm,
        {{"batch_size", count}, {"votes", count}, {"message_bytes", 32}, {"keys", 4}, {"messages", 50}});
  }

  const Workload& batch_ = workload_named("batch");
  const Workload& aggregate_ = workload_named("aggregate");
  TemporaryFolder folder_;
};

TEST_F(ManyAtOnce, ABatchSampleCountsItsSignatures) {
  const Result result = prepare_and_measure(batch_, job("batched"));
  EXPECT_EQ(result.series.at("time").operations, std::vector<std::uint64_t>(12, 9));
  EXPECT_EQ(result.facts.at("distinct_inputs"), Scalar(5));
  EXPECT_EQ(result.facts.at("distinct_keys"), Scalar(4));
}

TEST_F(ManyAtOnce, BatchesShareNoMessageAndComeInTurn) {
  static std::vector<std::string> messages;
  pqsb_scheme spy = fake_scheme("batched").table();
  spy.verify_batch = [](void*, const pqsb_batch_item* items, std::size_t count, std::uint8_t* accepted) {
    for (std::size_t i = 0; i < count; ++i) {
      messages.push_back(to_hex({items[i].message, items[i].message_bytes}));
      accepted[i] = 1;
    }
  };
  batch_.measure(job("batched"), Scheme(spy, "spy"), Corpus(folder_.path(), 1, Corpus::Mode::kPrepare));
  ASSERT_GT(messages.size(), 12U * 9);
  messages.erase(messages.begin(), messages.end() - std::ptrdiff_t{12} * 9);  // the lead-in's
  EXPECT_EQ(std::set(messages.begin(), messages.begin() + 45).size(), 45U);
  EXPECT_TRUE(std::equal(messages.begin() + 45, messages.end(), messages.begin()));
}

TEST_F(ManyAtOnce, EveryVerdictOfABatchIsChecked) {
  EXPECT_FAULT(prepare(batch_, job("batched-forgetful")), "rejects signatures");
  EXPECT_FAULT(measure(batch_, job("batched-forgetful")), "rejects signatures");
  EXPECT_FAULT(prepare(batch_, job("batched-careless")), "does not single out");
  EXPECT_FAULT(prepare(batch_, job("batched-all-or-nothing")), "does not single out");
}

TEST_F(ManyAtOnce, ImpossibleCellsAreRefused) {
  EXPECT_THROW(prepare(batch_, job("honest")), Unsupported);
  EXPECT_THROW(prepare(aggregate_, job("batched")), Unsupported);
  EXPECT_ERROR(prepare(batch_, job("batched", 51)), "'batch_size' must be a whole number from 1 to 50");
}

TEST_F(ManyAtOnce, AnAggregateOfAnyNumberOfVotesIsTimed) {
  for (const std::int64_t votes : {1, 100}) {
    const Result result = prepare_and_measure(aggregate_, job("votes", votes));
    EXPECT_EQ(result.series.at("time").ns.size(), 12U);
    EXPECT_EQ(result.facts.at("aggregate_bytes"), Scalar(8));
  }
}

TEST_F(ManyAtOnce, EveryVerdictOnAnAggregateIsChecked) {
  EXPECT_FAULT(prepare(aggregate_, job("votes-ignores-last", 5)), "without its last voter's key");
  EXPECT_FAULT(prepare(aggregate_, job("votes-ignores-message")), "for another message");
  EXPECT_FAULT(prepare(aggregate_, job("votes")), "rejects signatures");
  EXPECT_FAULT(measure(aggregate_, job("votes")), "rejects signatures");
}

}  // namespace
}  // namespace pqsb::testing
