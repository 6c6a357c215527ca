# Adds the target `pqsb_googletest`: GoogleTest, with a `main` for the programs that have none.
# A cross build has no library to link, so it compiles the distribution's sources.
if(CMAKE_CROSSCOMPILING)
  set(PQSB_GOOGLETEST /usr/src/googletest/googletest CACHE PATH "GoogleTest's sources")
  add_library(pqsb_googletest STATIC "${PQSB_GOOGLETEST}/src/gtest-all.cc" "${PQSB_GOOGLETEST}/src/gtest_main.cc")
  set_target_properties(pqsb_googletest PROPERTIES UNITY_BUILD OFF)
  target_include_directories(pqsb_googletest SYSTEM PUBLIC "${PQSB_GOOGLETEST}/include" PRIVATE "${PQSB_GOOGLETEST}")
  target_compile_options(pqsb_googletest PRIVATE -O0 -w)
else()
  find_package(GTest REQUIRED)
  add_library(pqsb_googletest INTERFACE)
  target_link_libraries(pqsb_googletest INTERFACE GTest::gtest_main)
endif()
