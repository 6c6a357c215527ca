include(googletest.cmake)

add_library(fake_module MODULE fakes/fake_module.cpp)
set(fakes fake_module)
foreach(fault absent_feature illegal_constructor old_interface)
  add_library(fake_${fault} MODULE fakes/unusable_module.cpp)
  target_compile_definitions(fake_${fault} PRIVATE FAKE_${fault})
  list(APPEND fakes fake_${fault})
endforeach()

# The path has a file of its own, so that all the others compile alike in every clone.
file(CONFIGURE OUTPUT fakes_folder.cpp @ONLY CONTENT [[
namespace pqsb::testing { extern const char* const kFakesFolder = R"(@CMAKE_CURRENT_BINARY_DIR@)"; }
]])
set_source_files_properties("${CMAKE_CURRENT_BINARY_DIR}/fakes_folder.cpp" PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
add_library(pqsb_test_support STATIC support/fixtures.cpp "${CMAKE_CURRENT_BINARY_DIR}/fakes_folder.cpp")
add_dependencies(pqsb_test_support ${fakes})
# Optimising GoogleTest's macros takes far longer than running them.
target_compile_options(pqsb_test_support PUBLIC -O0)
target_link_libraries(pqsb_test_support PUBLIC pqsb_core pqsb_googletest)

add_custom_target(all_tests)
add_custom_target(threaded_tests)

# pqsb_add_tests(NAME SOURCES ... LIBRARIES ... [THREADED]) adds a GoogleTest program.
# The target `threaded_tests` and the label `threaded` select the suites for ThreadSanitizer.
function(pqsb_add_tests name)
  cmake_parse_arguments(PARSE_ARGV 1 suite THREADED "" "SOURCES;LIBRARIES")
  list(TRANSFORM suite_SOURCES PREPEND "${PROJECT_SOURCE_DIR}/")
  add_executable(${name} ${suite_SOURCES})
  target_link_libraries(${name} PRIVATE ${suite_LIBRARIES} pqsb_test_support)
  add_test(NAME ${name} COMMAND ${name} --gtest_brief=1)
  set_tests_properties(${name} PROPERTIES TIMEOUT 300)
  add_dependencies(all_tests ${name})
  if(suite_THREADED)
    set_tests_properties(${name} PROPERTIES LABELS threaded)
    add_dependencies(threaded_tests ${name})
  endif()
endfunction()

find_package(OpenSSL REQUIRED COMPONENTS Crypto)
pqsb_add_tests(harness-tests LIBRARIES pqsb_workloads
  SOURCES tests/corpus_test.cpp tests/scheme_test.cpp tests/support_test.cpp tests/timing_test.cpp)
pqsb_add_tests(chain-tests THREADED LIBRARIES pqsb_chain
  SOURCES chain/tests/batches_test.cpp chain/tests/format_test.cpp chain/tests/properties_test.cpp chain/tests/validator_test.cpp)
pqsb_add_tests(bitcoin-tests THREADED LIBRARIES pqsb_bitcoin SOURCES bitcoin/tests/spend_test.cpp)
pqsb_add_tests(workloads-tests LIBRARIES pqsb_workloads
  SOURCES workloads/tests/batches_test.cpp workloads/tests/crafting_test.cpp workloads/tests/operations_test.cpp workloads/tests/verifiers_test.cpp)
pqsb_add_tests(threaded-workloads-tests THREADED LIBRARIES pqsb_workloads OpenSSL::Crypto
  SOURCES workloads/tests/allocation_test.cpp workloads/tests/blocks_test.cpp workloads/tests/throughput_test.cpp)
