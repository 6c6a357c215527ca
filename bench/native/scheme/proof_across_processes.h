// Keys and signatures wait in files between processes. A user's library may keep part of a key behind a
// pointer or in a global, or set itself up in key generation, and that shows only in a second process.
#pragma once

#include <functional>
#include <optional>

#include "scheme/scheme.h"

namespace pqsb {

struct MadeElsewhere {
  KeyPair key;
  Bytes signature;
};

// Call before this process loads the module. Empty unless it is a submission that works in one process.
std::optional<MadeElsewhere> make_in_another_process(const std::function<Scheme()>& load);

// Call before any other use of the scheme. Throws if it cannot use what the other process made.
void prove_across_processes(const Scheme& scheme, MadeElsewhere made);

}  // namespace pqsb
