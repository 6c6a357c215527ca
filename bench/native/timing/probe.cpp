#include "timing/probe.h"

#include "timing/clocks.h"

namespace pqsb {
namespace {

// Eight independent chains. The barrier keeps the compiler from folding or vectorising them.
// Its place in a cache line changes its time by 3% on Zen 3, and must not move with other code.
[[gnu::noinline, gnu::aligned(64)]] void work(int turns) {
  std::uint64_t a = 1, b = 2, c = 3, d = 4, e = 5, f = 6, g = 7, h = 8, step = 9;
  for (int turn = 0; turn < turns; ++turn) {
#pragma GCC unroll 8
    for (int repeat = 0; repeat < 8; ++repeat) {
      a += step, b ^= step, c += step, d ^= step, e += step, f ^= step, g += step, h ^= step;
      asm volatile("" : "+r"(a), "+r"(b), "+r"(c), "+r"(d), "+r"(e), "+r"(f), "+r"(g), "+r"(h), "+r"(step));
    }
  }
}

}  // namespace

std::uint64_t probe_ns() {
  static const Probe probe([] { return now_ns(); }, [](int turns) { work(turns); });
  return probe.time();
}

}  // namespace pqsb
