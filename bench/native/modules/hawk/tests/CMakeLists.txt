pqsb_add_suite(hawk-tests codes_test.cpp keccak_test.cpp keygen_test.cpp records_test.cpp sign_test.cpp
  verify_test.cpp ../fuzz/fuzz_verify.cpp)
target_link_libraries(hawk-tests PRIVATE OpenSSL::Crypto)
