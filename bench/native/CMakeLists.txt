cmake_minimum_required(VERSION 3.18)
project(pqsigbench-native CXX)

option(PQSB_TESTS "Build the GoogleTest suites" OFF)
option(PQSB_BENCHMARKS "Build the benchmarks of the harness itself" OFF)
option(PQSB_FUZZ "Build the libFuzzer targets (needs Clang)" OFF)
set(PQSB_SANITIZE "" CACHE STRING "Sanitizers, such as address,undefined or thread")

include(cmake/settings.cmake)

add_library(pqsb_core STATIC
  cli/command.cpp
  corpus/corpus.cpp
  corpus/key_life.cpp
  corpus/signed_messages.cpp
  corpus/wallets.cpp
  scheme/cpu_features.cpp
  scheme/loader.cpp
  scheme/proof.cpp
  scheme/proof_across_processes.cpp
  scheme/proof_of_many.cpp
  scheme/scheme.cpp
  scheme/signer.cpp
  support/activity.cpp
  support/bytes.cpp
  support/files.cpp
  support/library.cpp
  support/module_threads.cpp
  support/parameters.cpp
  support/random.cpp
  support/stacks.cpp
  timing/cycle_counter.cpp
  timing/pinning.cpp
  timing/probe.cpp
  timing/recorder.cpp
  workloads/workload.cpp)
target_link_libraries(pqsb_core PUBLIC Threads::Threads ${CMAKE_DL_LIBS})

add_subdirectory(chain)
add_subdirectory(bitcoin)
add_subdirectory(workloads)
add_subdirectory(cli)

if(PQSB_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(PQSB_BENCHMARKS)
  add_subdirectory(benchmarks)
endif()
