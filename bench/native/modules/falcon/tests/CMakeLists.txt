pqsb_add_suite(falcon-tests arithmetic_test.cpp guard_pages_test.cpp)
