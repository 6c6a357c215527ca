# It only makes inputs, so it is neither sanitized nor traced.
add_library(falcon-key-solver STATIC key_solver.cpp)
target_compile_options(falcon-key-solver PRIVATE ${PQSB_WARNINGS})
target_link_libraries(falcon-key-solver PRIVATE OpenSSL::Crypto)

pqsb_add_fuzzer(falcon-fuzz differential.cpp)
target_link_libraries(falcon-fuzz PRIVATE falcon-key-solver)
