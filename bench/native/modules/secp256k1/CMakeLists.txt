cmake_minimum_required(VERSION 3.22)
project(pqsb_secp256k1 C CXX)
include(../../module/module.cmake)
include(../common/common.cmake)  # for its Keccak

pqsb_require_source_file(include/secp256k1_schnorrsig.h "the top folder of libsecp256k1")
pqsb_require_source_file(src/wycheproof/ecdsa_secp256k1_sha256_bitcoin_test.h "libsecp256k1 0.4 or later")

# The crate's copy of the library renames every symbol; a checkout does not.
file(READ "${PQSB_SOURCE_DIR}/include/secp256k1.h" header)
string(REGEX MATCH "([a-z0-9_]+)_context_static" ignored "${header}")
set(prefix "${CMAKE_MATCH_1}")

file(READ "${PQSB_SOURCE_DIR}/CMakeLists.txt" project_file)
string(REGEX MATCH "\n +VERSION ([0-9.]+)" ignored "${project_file}")
set(version "${CMAKE_MATCH_1}")

# BIP 340's vectors exist in the library only as one function of its test suite.
file(READ "${PQSB_SOURCE_DIR}/src/modules/schnorrsig/tests_impl.h" tests)
string(FIND "${tests}" "static void test_schnorrsig_bip_vectors(void)" start)
if(start EQUAL -1)
  message(FATAL_ERROR "This libsecp256k1 has no test_schnorrsig_bip_vectors(), which holds the known answers.")
endif()
string(SUBSTRING "${tests}" ${start} -1 tests)
string(FIND "${tests}" "\n}\n" end)
string(SUBSTRING "${tests}" 0 ${end} vectors)
file(CONFIGURE OUTPUT generated/bip340_vectors.inc CONTENT "@vectors@\n}\n" @ONLY)

set(own_sources ecdsa.c keccak256.cpp module.c recovery.c schnorr.c)
pqsb_add_module(${own_sources}
  "${PQSB_SOURCE_DIR}/src/secp256k1.c"
  "${PQSB_SOURCE_DIR}/src/precomputed_ecmult.c"
  "${PQSB_SOURCE_DIR}/src/precomputed_ecmult_gen.c")
set_source_files_properties(${own_sources} PROPERTIES COMPILE_OPTIONS "${PQSB_WARNINGS}")
target_include_directories(module SYSTEM PRIVATE "${PQSB_SOURCE_DIR}/include" "${PQSB_SOURCE_DIR}/src/wycheproof")
target_include_directories(module PRIVATE ..)
find_package(OpenSSL REQUIRED COMPONENTS Crypto)
target_link_libraries(module PRIVATE OpenSSL::Crypto)
target_compile_definitions(module PRIVATE
  SECP_PREFIX=${prefix} SECP_VERSION="${version}"
  PQSB_AVX512=0 ENABLE_MODULE_EXTRAKEYS=1 ENABLE_MODULE_RECOVERY=1 ENABLE_MODULE_SCHNORRSIG=1)

# The library's own defaults.
target_compile_options(module PRIVATE -O2 -DECMULT_WINDOW_SIZE=15 -DCOMB_BLOCKS=43 -DCOMB_TEETH=6)
if(PQSB_OPTIMISED AND PQSB_ARCHITECTURE STREQUAL "x86_64")
  target_compile_options(module PRIVATE -DUSE_ASM_X86_64=1)
endif()
