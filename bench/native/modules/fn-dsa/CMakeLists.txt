# FN-DSA, from the fn-dsa crate.
cmake_minimum_required(VERSION 3.19)
project(pqsb_fn_dsa C)
include(../../module/module.cmake)
include(../common/rust/cargo.cmake)

if(PQSB_OPTIMISED)
  pqsb_add_rust_module(fn-dsa)
else()
  pqsb_add_rust_module(fn-dsa CARGO_OPTIONS --features portable RECORDED_FLAGS no_avx2)
endif()
