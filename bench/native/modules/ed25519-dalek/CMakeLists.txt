cmake_minimum_required(VERSION 3.19)
project(pqsb_ed25519_dalek C)
include(../../module/module.cmake)
include(../common/rust/cargo.cmake)

pqsb_add_rust_module(ed25519-dalek)
