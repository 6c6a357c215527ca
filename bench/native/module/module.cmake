# What every module's CMake project shares. Include it after project(), with C among the languages.
include_guard(GLOBAL)

option(PQSB_OPTIMISED "Use the vector code that the host can run" ON)
set(PQSB_SOURCE_DIR "" CACHE PATH "The unpacked third-party source, which is never written to")
set(PQSB_ALGORITHMS "" CACHE STRING "The algorithms to build")
set(PQSB_FLAGS "" CACHE STRING "More compiler flags")
set(PQSB_CPU_FEATURES "" CACHE STRING "The host's CPU features, as Linux names them")

set(CMAKE_C_STANDARD 11)
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()

# The source's folder is named by its content, so in `__FILE__` it would make a new binary of every comment.
if(PQSB_SOURCE_DIR)
  add_compile_options("$<$<COMPILE_LANGUAGE:C,CXX>:-ffile-prefix-map=${PQSB_SOURCE_DIR}=source>")
endif()

# For our own files. Third-party files are not held to them.
set(PQSB_WARNINGS -Wall -Wextra -Wpedantic -Wshadow -Wconversion)

if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64|amd64)$")
  set(PQSB_ARCHITECTURE x86_64)
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "^(aarch64|arm64)$")
  set(PQSB_ARCHITECTURE aarch64)
else()
  set(PQSB_ARCHITECTURE "${CMAKE_SYSTEM_PROCESSOR}")
endif()

# Sets `result` to whether this is an optimised build for a host with all the features that follow.
function(pqsb_may_use result)
  set(usable ${PQSB_OPTIMISED})
  foreach(feature IN LISTS ARGN)
    if(NOT feature IN_LIST PQSB_CPU_FEATURES)
      set(usable OFF)
    endif()
  endforeach()
  set(${result} ${usable} PARENT_SCOPE)
endfunction()

# Stops with a message unless the third-party source holds `file`.
function(pqsb_require_source_file file what)
  if(NOT EXISTS "${PQSB_SOURCE_DIR}/${file}")
    message(FATAL_ERROR "The source has no ${file}. Point it at ${what}.")
  endif()
endfunction()

# pqsb_add_module(SOURCE... [FEATURES feature...] [LIBRARY_FLAGS flag...])
#
# Adds the target `module`, which leaves module.so and exports the interface alone. Its sources see
# PQSB_COMPILER and PQSB_BUILD_FLAGS as strings, and may call known_answers.h. `pqsb_required_features`
# follows from the target's compile options; FEATURES adds those that only a linked library needs, and
# LIBRARY_FLAGS records the flags that such a library chose for itself.
function(pqsb_add_module)
  cmake_parse_arguments(PARSE_ARGV 0 arg "" "" "SOURCES;FEATURES;LIBRARY_FLAGS")
  set(here "${CMAKE_CURRENT_FUNCTION_LIST_DIR}")
  find_package(OpenSSL REQUIRED COMPONENTS Crypto)

  add_library(pqsb_known_answers STATIC "${here}/known_answers.c")
  target_include_directories(pqsb_known_answers PUBLIC "${here}")
  target_compile_options(pqsb_known_answers PRIVATE ${PQSB_WARNINGS})
  target_link_libraries(pqsb_known_answers PRIVATE OpenSSL::Crypto)

  add_library(module MODULE ${arg_UNPARSED_ARGUMENTS} ${arg_SOURCES} "${here}/required_features.c")
  set_target_properties(module PROPERTIES
    PREFIX "" SUFFIX ".so" LIBRARY_OUTPUT_DIRECTORY "${CMAKE_BINARY_DIR}" SKIP_BUILD_RPATH ON
    PQSB_FEATURES "${arg_FEATURES}" PQSB_LIBRARY_FLAGS "${arg_LIBRARY_FLAGS}")
  target_include_directories(module PRIVATE "${CMAKE_BINARY_DIR}/generated")
  target_link_libraries(module PRIVATE pqsb_known_answers)
  if(APPLE)
    target_link_options(module PRIVATE
      "LINKER:-exported_symbol,_pqsb_open" "LINKER:-exported_symbol,_pqsb_required_features")
  else()
    file(CONFIGURE OUTPUT exports.map CONTENT "{ global: pqsb_open; pqsb_required_features; local: *; };\n")
    # Bound at once, so that no timed call pays for a lazy look-up.
    target_link_options(module PRIVATE "LINKER:--version-script=exports.map" "LINKER:-z,now")
    # Clang leaves a sanitizer's symbols to the program that loads the module.
    if(NOT "${PQSB_FLAGS} ${CMAKE_C_FLAGS} ${CMAKE_CXX_FLAGS}" MATCHES "-fsanitize")
      target_link_options(module PRIVATE "LINKER:--no-undefined")
    endif()
  endif()
  # Deferred, so that options added to the target later are recorded too.
  cmake_language(DEFER CALL _pqsb_finish_module)
endfunction()

function(_pqsb_finish_module)
  string(TOUPPER "${CMAKE_BUILD_TYPE}" build_type)
  separate_arguments(flags UNIX_COMMAND "${CMAKE_C_FLAGS} ${CMAKE_C_FLAGS_${build_type}}")
  get_property(options TARGET module PROPERTY COMPILE_OPTIONS)
  get_property(library_flags TARGET module PROPERTY PQSB_LIBRARY_FLAGS)
  list(APPEND flags ${options} ${library_flags} ${PQSB_FLAGS})
  # The compiler heeds only the last level.
  set(levels ${flags})
  list(FILTER levels INCLUDE REGEX "^-O")
  list(FILTER flags EXCLUDE REGEX "^-O")
  list(POP_BACK levels level)
  list(PREPEND flags ${level})
  # Neither warnings nor paths say anything about the code, and a path may name a user.
  list(FILTER flags EXCLUDE REGEX "^-[Ww]|/|\\$<|^SHELL:")
  list(REMOVE_DUPLICATES flags)
  list(JOIN flags " " flags)
  string(REGEX REPLACE "([\"\\\\])" "\\\\\\1" flags "${flags}")

  string(REPLACE "GNU" "GCC" compiler "${CMAKE_C_COMPILER_ID}")
  get_property(features TARGET module PROPERTY PQSB_FEATURES)
  list(JOIN features " " features)
  file(CONFIGURE OUTPUT generated/pqsb_build.h @ONLY CONTENT [[
#define PQSB_COMPILER "@compiler@ @CMAKE_C_COMPILER_VERSION@"
#define PQSB_BUILD_FLAGS "@flags@"
#define PQSB_DECLARED_FEATURES "@features@"
]])
  # The user's flags come last, and so win.
  target_compile_options(module PRIVATE ${PQSB_FLAGS} "$<$<COMPILE_LANGUAGE:C,CXX>:SHELL:-include pqsb_build.h>")
  target_link_options(module PRIVATE ${PQSB_FLAGS})
endfunction()
