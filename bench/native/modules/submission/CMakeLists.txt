# A user's folder in NIST's submission layout, or with an adapter. docs/submissions.md says what it may hold.
cmake_minimum_required(VERSION 3.20)
project(pqsb_submission C)
include(../../module/module.cmake)
include(features.cmake)
include(reproducible.cmake)

set(PQSB_REQUIRED_FEATURES "" CACHE STRING "The CPU features that the submission needs")
set(PQSB_EXCLUDE "" CACHE STRING "Files and subfolders to leave out, which may hold * and ?")
set(PQSB_SIGNATURES_PER_KEY 0 CACHE STRING "How many signatures a stateful key makes")

find_package(Python3 3.9 REQUIRED COMPONENTS Interpreter)
list(TRANSFORM PQSB_FLAGS PREPEND --flag= OUTPUT_VARIABLE told_flags)
execute_process(
  COMMAND "${Python3_EXECUTABLE}" -E -s -B -m survey ${told_flags} --
    "${PQSB_SOURCE_DIR}" "${CMAKE_BINARY_DIR}/surveyed" ${PQSB_EXCLUDE}
  WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
  OUTPUT_VARIABLE survey ERROR_VARIABLE complaint RESULT_VARIABLE failed)
if(failed)
  # The leading space stops CMake from wrapping the line.
  message(FATAL_ERROR " ${complaint}")
endif()
cmake_language(EVAL CODE "${survey}")
foreach(language IN LISTS languages)
  enable_language(${language})
endforeach()

list(APPEND PQSB_FLAGS ${makefile_macros})

# Libraries go after the objects that need them, and a relative -I starts at the scheme's folder.
set(libraries ${PQSB_FLAGS})
list(FILTER libraries INCLUDE REGEX "^-l")
list(FILTER PQSB_FLAGS EXCLUDE REGEX "^-l")
set(includes ${PQSB_FLAGS})
list(FILTER includes INCLUDE REGEX "^-I[^/]")
list(FILTER PQSB_FLAGS EXCLUDE REGEX "^-I[^/]")
list(TRANSFORM includes REPLACE "^-I(.*)" "${scheme_folder}/\\1")

if(adapter)
  set(entry "${adapter}")
  set(ours adapted_module.c)
  set_source_files_properties(adapted_module.c PROPERTIES COMPILE_DEFINITIONS "${entry_definitions}")
  list(FILTER entry_definitions INCLUDE REGEX "^PQSB_")
  set_source_files_properties("${adapter}" PROPERTIES COMPILE_DEFINITIONS "${entry_definitions}")
  list(APPEND includes "${CMAKE_CURRENT_SOURCE_DIR}/include")
else()
  set(entry entry_points.c)
  set(ours framing.c module.c probe.c remembered.c scratch.c)
  set_source_files_properties(entry_points.c PROPERTIES
    LANGUAGE ${entry_language} COMPILE_DEFINITIONS "${entry_definitions}")
endif()

pqsb_add_module(${entry} ${sources} ${generators} ${stand_ins} FEATURES ${PQSB_REQUIRED_FEATURES})
set_target_properties(module PROPERTIES CXX_STANDARD 17)
set_source_files_properties(${generators} PROPERTIES COMPILE_DEFINITIONS randombytes=replaced_randombytes)
foreach(file folder IN ZIP_LISTS stand_ins stand_in_folders)
  set_source_files_properties("${file}" PROPERTIES INCLUDE_DIRECTORIES "${folder}")
endforeach()
# The assembler's .include does not look beside its file.
foreach(file IN LISTS assembly)
  cmake_path(GET file PARENT_PATH folder)
  set_source_files_properties("${file}" PROPERTIES INCLUDE_DIRECTORIES "${folder}")
endforeach()
options_for_features(feature_options ${PQSB_REQUIRED_FEATURES})
target_compile_options(module PRIVATE ${feature_options})
if(ASM IN_LIST languages AND NOT APPLE)
  # Assembly seldom says that it needs no executable stack, and a module that asks for one may not load.
  target_link_options(module PRIVATE "LINKER:-z,noexecstack")
endif()
target_include_directories(module BEFORE PRIVATE ${includes} ${main_folders})
foreach(folder IN LISTS assembly_folders)
  target_compile_options(module PRIVATE "-Wa,-I${folder}")
endforeach()
# Searched last, so that a folder's time.h never hides the system's. The compiler then ignores an -I of the
# same folder, which only the assembler heeds. So those that the entry's flags name must not be here.
foreach(folder IN LISTS includes)
  get_filename_component(folder "${folder}" ABSOLUTE)
  list(REMOVE_ITEM header_folders "${folder}")
endforeach()
foreach(folder IN LISTS header_folders)
  target_compile_options(module PRIVATE "-idirafter${folder}")
endforeach()

# Our own side sees neither the submission's headers nor its flags.
add_library(our_side OBJECT ${ours} randombytes.c)
if(CXX IN_LIST languages)
  target_sources(our_side PRIVATE randombytes_cxx.cpp)
endif()
target_include_directories(our_side PRIVATE ../../module "${CMAKE_BINARY_DIR}/generated")
target_compile_definitions(our_side PRIVATE _GNU_SOURCE SIGNATURES_PER_KEY=${PQSB_SIGNATURES_PER_KEY}ULL)
target_compile_options(our_side PRIVATE ${PQSB_WARNINGS})

find_package(OpenSSL REQUIRED COMPONENTS Crypto)
find_package(Threads REQUIRED)
target_link_libraries(module PRIVATE our_side ${libraries} OpenSSL::Crypto Threads::Threads ${CMAKE_DL_LIBS} m)

leave_out_paths_and_dates("${scheme_folder}")
record_what_was_read(${unreported_inputs})
