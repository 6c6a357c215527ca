cmake_minimum_required(VERSION 3.22)
project(pqsb_liboqs C ASM)
include(../../module/module.cmake)
include(../common/nist/nist.cmake)
include(algorithms.cmake)
include(library.cmake)

pqsb_require_source_file(src/sig/sig.h "the top folder of liboqs")
liboqs_require_version(0.12)

liboqs_resolve_algorithms()
liboqs_add_library()
liboqs_write_algorithm_table("${CMAKE_BINARY_DIR}/generated/algorithm_table.c")

set(own_sources module.c one_time_index.c slh_dsa_answers.c stateful.c stateless.c)
get_directory_property(library_flags DIRECTORY "${PQSB_SOURCE_DIR}" COMPILE_OPTIONS)
pqsb_add_module(${own_sources} "${CMAKE_BINARY_DIR}/generated/algorithm_table.c"
  FEATURES ${LIBOQS_CPU_FEATURES} LIBRARY_FLAGS ${library_flags})
pqsb_use_nist_records()
set_source_files_properties(${own_sources} PROPERTIES COMPILE_OPTIONS "${PQSB_WARNINGS}")
target_include_directories(module PRIVATE .)
target_include_directories(module SYSTEM PRIVATE "${LIBOQS_BINARY_DIR}/include")
target_link_libraries(module PRIVATE oqs m)
