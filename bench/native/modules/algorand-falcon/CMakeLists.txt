# Falcon in its authors' C, from the copy that Algorand ships.
cmake_minimum_required(VERSION 3.19)
project(pqsb_algorand_falcon C)
include(../../module/module.cmake)
include(../common/nist/nist.cmake)

pqsb_require_source_file(falcon.h "the folder of Falcon's reference implementation that holds falcon.h and inner.h")

set(own_sources key_recovery.c module.c plain.c)
set(authors_sources codec common falcon fft fpr keygen rng shake sign vrfy)
list(TRANSFORM authors_sources REPLACE ".+" "${PQSB_SOURCE_DIR}/\\0.c")
pqsb_add_module(${own_sources} ${authors_sources})
pqsb_use_nist_records()
set_source_files_properties(${own_sources} PROPERTIES COMPILE_OPTIONS "${PQSB_WARNINGS}")
target_include_directories(module SYSTEM PRIVATE "${PQSB_SOURCE_DIR}")
target_link_libraries(module PRIVATE m)

# This shuts out Algorand's config.h, which emulates floating point and makes other keys from a seed.
target_compile_definitions(module PRIVATE FALCON_CONFIG_H__)
# A fused multiplication and addition would round differently, and so change signatures.
target_compile_options(module PRIVATE -DFALCON_FPNATIVE=1 -ffp-contract=off)
pqsb_may_use(avx2 avx2 bmi1 bmi2)
if(avx2)
  target_compile_options(module PRIVATE -DFALCON_AVX2=1 -mavx2 -mbmi -mbmi2)
endif()
