cmake_minimum_required(VERSION 3.19)
project(pqsigbench_hawk C CXX)
include(../../module/module.cmake)
include(../common/common.cmake)

find_path(GMP_INCLUDE_DIR gmpxx.h REQUIRED)
find_library(GMP_LIBRARY gmp REQUIRED)
include_directories(SYSTEM "${GMP_INCLUDE_DIR}")

# Without contraction both builds round alike, on every architecture.
set(options -ffp-contract=off)
set(backend portable)
pqsb_may_use(avx2 avx2 pclmulqdq bmi1 bmi2)
if(avx2)
  set(backend avx2)
  list(APPEND options -mavx2 -mpclmul -mbmi -mbmi2)
elseif(PQSB_OPTIMISED)
  message(FATAL_ERROR "The optimised Hawk needs avx2, pclmulqdq, bmi1 and bmi2. Use builtin-portable on this host.")
endif()

pqsb_add_own_module(${backend} OPTIONS ${options}
  SOURCES big_poly.cpp golomb_rice.cpp keccak.cpp ntru.cpp LIBRARIES "${GMP_LIBRARY}")
