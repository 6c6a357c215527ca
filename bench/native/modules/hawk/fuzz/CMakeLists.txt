pqsb_add_fuzzer(hawk-fuzz fuzz_verify.cpp)
