#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

namespace pqsb {

// Times a fixed piece of work of one or two microseconds, which touches no memory. It keeps every integer
// unit busy, so it slows down when another thread shares the core, and when the core's clock slows.
std::uint64_t probe_ns();

// The same with any timer. `work(turns)` does the work, and `now()` reads nanoseconds.
template <typename Now, typename Work>
class Probe {
 public:
  static constexpr int kTurns = 400;
  // A probe's error of one step goes into every time that it steadies.
  static constexpr std::uint64_t kFewestSteps = 100;

  Probe(Now now, Work work) : now_(now), work_(work) {
    const std::uint64_t wanted_ns = kFewestSteps * step_ns();
    while (laps_ < kMostLaps && laps_ * std::min({time(), time(), time()}) < wanted_ns) laps_ *= 2;
  }

  std::uint64_t laps() const { return laps_; }

  // Of one lap. Each ends with a reading of the timer, so their number does not change the result.
  std::uint64_t time() const {
    work_(kWarmUpTurns);  // the sample before may have evicted the code
    const std::uint64_t start = now_();
    std::uint64_t stop = start;
    for (std::uint64_t lap = 0; lap < laps_; ++lap) {
      work_(kTurns);
      stop = now_();
    }
    return (stop - start + laps_ / 2) / laps_;
  }

 private:
  static constexpr int kWarmUpTurns = 20;
  static constexpr std::uint64_t kMostLaps = 64;

  // No system call tells: a timer that claims 1 GHz may advance 41 at a time. But of work that grows
  // smoothly, it reads only multiples of its step. The longer half of the readings holds the interrupted
  // ones.
  std::uint64_t step_ns() const {
    std::array<std::uint64_t, 256> readings{};
    for (std::size_t number = 0; number < readings.size(); ++number) {
      const std::uint64_t start = now_();
      work_(static_cast<int>(number / 2));
      readings[number] = now_() - start;
    }
    std::ranges::sort(readings);
    std::uint64_t widest = 0;
    for (std::size_t at = readings.size() / 8; at < readings.size() / 2; ++at) {
      widest = std::max(widest, readings[at + 1] - readings[at]);
    }
    return widest;
  }

  Now now_;
  Work work_;
  std::uint64_t laps_ = 1;
};

}  // namespace pqsb
