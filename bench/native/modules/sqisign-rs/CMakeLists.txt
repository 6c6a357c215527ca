cmake_minimum_required(VERSION 3.19)
project(pqsb_sqisign_rs C)
include(../../module/module.cmake)
include(../common/nist/nist.cmake)
include(../common/rust/cargo.cmake)

pqsb_add_rust_module(sqisign-rs)
pqsb_use_nist_records()
