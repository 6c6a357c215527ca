"""The linters and the test suites of our C, C++ and Rust."""
