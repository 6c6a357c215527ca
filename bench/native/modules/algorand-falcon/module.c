#include <string.h>

#include "parameter_set.h"

const char* pqsb_open(uint32_t abi_version, const char* algorithm, pqsb_random_fn random,
                      pqsb_scheme* scheme) {
  static parameter_set sets[] = {
      {"Falcon-512", 9, false, "da27fe8a462de7307ddf1f9b00072a457d9c5b14e838c148fbe2662094b9a2ca", NULL},
      {"Falcon-1024", 10, false, "e699d88eb214fef30597385f40814baeb84ac505d5f05f5c257b0726fc4530b8", NULL},
      {"Falcon-padded-512", 9, true, "91842d41138e7cfaf6e2e8f12a03c3b3411302255121e4d07d02f91a003c0395",
       NULL},
      {"Falcon-padded-1024", 10, true, "ddcc5683293388249e6fe85e992ea19d0986d34e060a44f82bc3db524a8c8390",
       NULL},
  };
  if (abi_version != PQSB_ABI_VERSION) return "the module was built for another version of the interface";

  const bool recovers = strcmp(algorithm, "Falcon-512-key-recovery") == 0;
  for (size_t number = 0; number < sizeof sets / sizeof sets[0]; number++) {
    if (strcmp(sets[number].name, recovers ? "Falcon-512" : algorithm) != 0) continue;
    sets[number].random = random;
    (recovers ? describe_key_recovery : describe_plain)(&sets[number], scheme);
    scheme->library = "Falcon's reference code, as Algorand ships it";
#ifdef FALCON_AVX2
    scheme->backend = "avx2 (scalar verify)";
#else
    scheme->backend = "portable";
#endif
    scheme->hash_backend = "its own SHAKE256: portable";
    scheme->compiler = PQSB_COMPILER;
    scheme->flags = PQSB_BUILD_FLAGS;
    return NULL;
  }
  return "the module has Falcon-512, Falcon-1024, their padded forms and Falcon-512-key-recovery";
}
