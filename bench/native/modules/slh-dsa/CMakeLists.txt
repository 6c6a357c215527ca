cmake_minimum_required(VERSION 3.19)
project(pqsb_slh_dsa C)
include(../../module/module.cmake)
include(../common/rust/cargo.cmake)

pqsb_add_rust_module(slh-dsa)
