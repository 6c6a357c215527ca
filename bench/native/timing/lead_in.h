#pragma once

#include <cstdint>

#include "timing/clocks.h"

namespace pqsb {

// After other code, a core can run dense vector code slowly for some milliseconds: UOV by a fifth on Zen 3. A
// node verifies for far longer at a time, so a process keeps the core at such work before it takes samples.
template <typename Call>
void lead_in(Call&& call) {
  constexpr std::uint64_t kLeadInNs = 4'000'000;
  const std::uint64_t until = now_ns() + kLeadInNs;
  do {
    static_cast<void>(call());
  } while (now_ns() < until);
}

}  // namespace pqsb
