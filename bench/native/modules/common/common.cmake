# The build of this project's own schemes, which share a Keccak and a vector layer.

option(PQSB_TESTS "Build the GoogleTest suite" OFF)
option(PQSB_BENCHMARKS "Build the benchmark" OFF)
option(PQSB_FUZZ "Build the fuzzer, which needs Clang" OFF)

# pqsb_add_own_module(backend [OPTIONS option...] [SOURCES file...] [LIBRARIES library...])
#
# Builds module.cpp with the instructions of `backend`: avx512, avx2, neon or portable. The target `scheme`
# holds what the module shares with its tests, its benchmark and its fuzzer.
function(pqsb_add_own_module backend)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "OPTIONS;SOURCES;LIBRARIES")
  list(TRANSFORM arg_SOURCES PREPEND "${PROJECT_SOURCE_DIR}/")
  add_library(scheme INTERFACE)
  target_sources(scheme INTERFACE ${arg_SOURCES})
  target_include_directories(scheme INTERFACE "${PROJECT_SOURCE_DIR}" "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/..")
  target_compile_definitions(scheme INTERFACE
    PQSB_AVX512=$<STREQUAL:${backend},avx512>
    PQSB_AVX2=$<STREQUAL:${backend},avx2>
    PQSB_NEON=$<STREQUAL:${backend},neon>)

  pqsb_add_module(module.cpp)
  target_link_libraries(module PRIVATE scheme ${arg_LIBRARIES})
  target_compile_options(module PRIVATE ${PQSB_WARNINGS} ${arg_OPTIONS})

  if(PQSB_TESTS OR PQSB_BENCHMARKS OR PQSB_FUZZ)
    include("${CMAKE_CURRENT_FUNCTION_LIST_DIR}/tests/programs.cmake")
  endif()
endfunction()
