# The programs beside one of this project's own schemes. No host receives this file.

set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${CMAKE_BINARY_DIR}")
find_package(OpenSSL REQUIRED COMPONENTS Crypto)

# Adds a program that compiles the scheme's sources as the module does.
function(pqsb_add_program name)
  add_executable(${name} ${ARGN})
  get_target_property(options module COMPILE_OPTIONS)
  get_target_property(libraries module LINK_LIBRARIES)
  target_compile_options(${name} PRIVATE ${options} ${PQSB_FLAGS})
  target_link_libraries(${name} PRIVATE ${libraries} ${CMAKE_DL_LIBS})
endfunction()

function(pqsb_add_suite name)
  pqsb_add_program(${name} ${ARGN})
  # One unoptimised unit, because compiling takes far longer than running.
  set_target_properties(${name} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  target_compile_options(${name} PRIVATE -O0 -D_GLIBCXX_ASSERTIONS)
  target_link_libraries(${name} PRIVATE pqsb_googletest)
endfunction()

function(pqsb_add_fuzzer name)
  pqsb_add_program(${name} ${ARGN})
  set(sanitizers -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all)
  # Tracing the comparisons of the transforms' loops would cost most of the run and guide nothing.
  target_compile_options(${name} PRIVATE -O1 -g -D_GLIBCXX_ASSERTIONS ${sanitizers} -fno-sanitize-coverage=trace-cmp)
  target_link_options(${name} PRIVATE ${sanitizers})
endfunction()

if(PQSB_TESTS)
  include("${CMAKE_CURRENT_LIST_DIR}/../../../tests/googletest.cmake")
  add_subdirectory(tests)
endif()
if(PQSB_BENCHMARKS)
  add_subdirectory(benchmarks)
endif()
if(PQSB_FUZZ)
  add_subdirectory(fuzz)
endif()
