add_library(pqsb_bitcoin STATIC core_interpreter.cpp full_block.cpp spend.cpp spend_validator.cpp)
target_link_libraries(pqsb_bitcoin PUBLIC pqsb_chain)

if(PQSB_FUZZ)
  add_executable(fuzz-spends fuzz/spends.cpp)
  target_link_libraries(fuzz-spends PRIVATE pqsb_bitcoin -fsanitize=fuzzer)
endif()
