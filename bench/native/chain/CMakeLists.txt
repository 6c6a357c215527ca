find_package(OpenSSL 3.0 REQUIRED COMPONENTS Crypto)

add_library(pqsb_chain STATIC
  allocations.cpp
  block.cpp
  dense_index.cpp
  hashes.cpp
  key_directory.cpp
  ledger.cpp
  parallel_checks.cpp
  refusal.cpp
  signature_checks.cpp
  transfer.cpp
  validator.cpp
  wallet.cpp)
target_link_libraries(pqsb_chain PUBLIC pqsb_core PRIVATE OpenSSL::Crypto)

if(PQSB_FUZZ)
  add_executable(fuzz-blocks fuzz/blocks.cpp)
  target_link_libraries(fuzz-blocks PRIVATE pqsb_chain -fsanitize=fuzzer)
endif()
