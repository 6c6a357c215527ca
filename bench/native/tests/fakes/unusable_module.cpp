// A module that the harness must refuse, for the reason that a macro chooses.
#include <cstdlib>

#include "module/pqsb_module.h"

#ifdef FAKE_illegal_constructor
[[gnu::constructor]] static void run_illegal_instruction() {
#ifdef __x86_64__
  asm volatile("ud2");
#else
  asm volatile(".inst 0");
#endif
}
#endif

#ifdef FAKE_absent_feature
const char pqsb_required_features[] = "absent_feature ";
#else
const char pqsb_required_features[] = "";
#endif

const char* pqsb_open(uint32_t abi_version, const char*, pqsb_random_fn, pqsb_scheme*) {
  // Only the old module may be called, and never as version 1.
  if (*pqsb_required_features != '\0' || abi_version == 1) std::abort();
  return "the module was built for another version of the interface";
}
