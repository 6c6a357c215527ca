#include <cmath>
#include <filesystem>
#include <fstream>
#include <map>
#include <thread>

#ifdef __linux__
#include <linux/perf_event.h>
#endif

#include "tests/support/expectations.h"
#include "timing/lead_in.h"
#include "timing/pinning.h"
#include "timing/probe.h"
#include "workloads/gauges/heap.h"

namespace pqsb::testing {
namespace {

Series time_a_millisecond(const CycleCounter* counter) {
  Recorder recorder(0, 1, counter);
  recorder.start();
  const std::uint64_t until = now_ns() + 1'000'000;
  while (now_ns() < until) continue;
  recorder.stop();
  return recorder.finish();
}

// A processor on which a turn of the probe takes 3 ns, with a timer that advances in steps.
struct SimulatedCore {
  double step_ns;
  double elapsed_ns = 0;

  auto probe() {
    const auto now = [this] {
      elapsed_ns += 21.3;
      return static_cast<std::uint64_t>(std::floor(elapsed_ns / step_ns) * step_ns);
    };
    return Probe(now, [this](int turns) { elapsed_ns += 3.0 * turns; });
  }
};

TEST(Probe, ItsLengthFollowsTheTimerAndItsValueDoesNot) {
  const std::map<double, std::uint64_t> laps_by_megahertz = {{1000, 1}, {100, 1}, {54, 2}, {24, 4}, {10, 16}};
  for (const auto& [megahertz, laps] : laps_by_megahertz) {
    SimulatedCore core{1e3 / megahertz};
    const auto probe = core.probe();
    EXPECT_EQ(probe.laps(), laps) << megahertz;
    for (int repeat = 0; repeat < 100; ++repeat) EXPECT_NEAR(static_cast<double>(probe.time()), 1221.3, 12.2);
  }
}

TEST(LeadIn, ItKeepsCallingForFourMilliseconds) {
  const std::uint64_t start = now_ns();
  int calls = 0;
  lead_in([&] { return ++calls; });
  EXPECT_GE(now_ns() - start, 4'000'000U);
  EXPECT_GE(calls, 1);
}

TEST(Recorder, AReadingThatRunsBackwardsIsNull) {
  Recorder recorder(1, 1, Cycles::kNone);
  recorder.record({100, UINT64_MAX - 5, {}}, {130, 5, {}});
  recorder.record({100, 10, {}}, {99, 17, {}});
  const Series series = recorder.finish();
  EXPECT_EQ(series.warmup, 1U);
  EXPECT_EQ(series.ns, (Column{30, std::nullopt}));
  EXPECT_EQ(series.ticks, (Column{std::nullopt, 7}));
}

TEST(Recorder, NanosecondsDoNotDependOnTheTimersFrequency) {
  Recorder recorder(0, 2, Cycles::kNone);
  recorder.record({}, {1000, 24, {}});    // 24 MHz
  recorder.record({}, {1000, 1000, {}});  // 1 GHz
  const Series series = recorder.finish();
  EXPECT_EQ(series.ns, (Column{1000, 1000}));
  EXPECT_EQ(series.ticks, (Column{24, 1000}));
  EXPECT_TRUE(series.cycles.empty());
}

TEST(Recorder, CountsAreFixedInAdvance) {
  Recorder recorder(0, 1);
  EXPECT_ERROR(recorder.finish(), "fewer samples");
  recorder.stop();
  EXPECT_ERROR(recorder.stop(), "more samples");
}

TEST(Recorder, AllocatesNothingWhileItRecords) {
  Recorder recorder(0, 100);
  const auto heap = peak_heap_bytes([&] {
    for (int i = 0; i < 100; ++i) static_cast<void>(recorder.time([] { return 0; }));
  });
  if (!heap) GTEST_SKIP() << "the heap cannot be watched in this build";
  EXPECT_EQ(heap, 0U);
}

TEST(CycleCounter, AMissingCounterGivesAReasonAndNoColumn) {
  const CycleCounter missing(0x7fff0000, 0);
  EXPECT_FALSE(missing.available());
  EXPECT_NE(missing.why_unavailable(), "");
  const Series series = time_a_millisecond(&missing);
  EXPECT_TRUE(series.cycles.empty());
  EXPECT_GE(series.ns.at(0), 1'000'000U);
  EXPECT_GT(series.ticks.at(0), 0U);
}

TEST(CycleCounter, PartialAndBackwardCountsAreNeverScaled) {
  EXPECT_EQ(cycles_between({10, 500, 400}, {70, 600, 500}), 60U);
  EXPECT_EQ(cycles_between({10, 500, 500}, {70, 600, 550}), std::nullopt);
  EXPECT_EQ(cycles_between({70, 500, 500}, {10, 600, 600}), std::nullopt);
}

#ifdef __linux__
// Software events stand in for the cycle counter, which a virtual machine seldom has.
TEST(CycleCounter, AnEventThatCountsIsRecordedAndOneThatStandsStillIsNot) {
  const CycleCounter counting(PERF_TYPE_SOFTWARE, PERF_COUNT_SW_TASK_CLOCK);
  if (!counting.available()) GTEST_SKIP() << counting.why_unavailable();
  EXPECT_GT(time_a_millisecond(&counting).cycles.at(0), 0U);
  EXPECT_EQ(CycleCounter(PERF_TYPE_SOFTWARE, PERF_COUNT_SW_DUMMY).why_unavailable(),
            "the cycle counter opens, but does not count on this CPU");
}

using TypeAndConfig = std::pair<std::uint32_t, std::uint64_t>;

TypeAndConfig event_among(const std::map<std::string, std::string>& files, int cpu) {
  const TemporaryFolder devices;
  for (const auto& [name, text] : files) {
    const std::filesystem::path file = devices.path() + "/" + name;
    std::filesystem::create_directories(file.parent_path());
    std::ofstream(file) << text << "\n";
  }
  const PerfEvent event = cycles_event(cpu, devices.path());
  return {event.type, event.config};
}

TEST(CycleCounter, EachKindOfIntelCoreGetsItsOwnCounter) {
  const std::map<std::string, std::string> files = {{"cpu_core/cpus", "0-5"},
                                                    {"cpu_core/type", "4"},
                                                    {"cpu_core/events/cpu-cycles", "event=0x3c"},
                                                    {"cpu_atom/cpus", "6-12,14"},
                                                    {"cpu_atom/type", "10"},
                                                    {"cpu_atom/events/cpu-cycles", "event=0x3c"},
                                                    {"cpu_lowpower/cpus", "13,15"},
                                                    {"cpu_lowpower/type", "11"},
                                                    {"uncore_imc/cpumask", "0"}};
  EXPECT_EQ(event_among(files, 5), TypeAndConfig(4, 0x3c));
  EXPECT_EQ(event_among(files, 6), TypeAndConfig(10, 0x3c));
  EXPECT_EQ(event_among(files, 14), TypeAndConfig(10, 0x3c));
  EXPECT_EQ(event_among(files, 13), TypeAndConfig(PERF_TYPE_HARDWARE, 0xb00000000));
}

TEST(CycleCounter, BigAndLittleCoresGetTheirOwnCounters) {
  const std::map<std::string, std::string> files = {
      {"a55/cpus", "0-3"}, {"a55/type", "8"}, {"a55/events/cpu_cycles", "event=0x0011"},
      {"a76/cpus", "4-7"}, {"a76/type", "9"}, {"a76/events/cpu_cycles", "event=0x0011"}};
  EXPECT_EQ(event_among(files, 0), TypeAndConfig(8, 0x11));
  EXPECT_EQ(event_among(files, 4), TypeAndConfig(9, 0x11));
}

TEST(CycleCounter, AUniformProcessorGetsTheGenericEvent) {
  EXPECT_EQ(event_among({{"cpu/type", "4"}}, 0), TypeAndConfig(PERF_TYPE_HARDWARE, PERF_COUNT_HW_CPU_CYCLES));
}

TEST(Pinning, ConfinesOnlyTheCallingThread) {
  const std::vector<int> cpus = allowed_cpus();
  std::thread([&] {
    pin_this_thread(cpus.back());
    EXPECT_EQ(allowed_cpus(), std::vector{cpus.back()});
  }).join();
  EXPECT_EQ(allowed_cpus(), cpus);
}
#endif

TEST(Pinning, AnAbsentCpuIsAnError) {
  for (const int cpu : {-1, 8000, 100'000}) EXPECT_ERROR(pin_this_thread(cpu), "cannot run on CPU");
}

}  // namespace
}  // namespace pqsb::testing
