#include "keccak256.h"

#include "common/keccak.h"

void keccak256(uint8_t* digest, const uint8_t* message, size_t message_bytes) {
  using namespace pqsb::keccak;
  constexpr uint8_t kOriginalPadding = 0x01;
  Sponge sponge;
  sponge.absorb({message, message_bytes});
  sponge.bytes()[sponge.absorbed] ^= kOriginalPadding;
  sponge.bytes()[kRateBytes - 1] ^= kLastPadding;
  permute(sponge.words.data());
  std::copy_n(sponge.bytes(), KECCAK256_BYTES, digest);
}
