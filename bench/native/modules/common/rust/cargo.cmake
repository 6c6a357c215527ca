# The build of every module in Rust.

# pqsb_add_rust_module(library [CARGO_OPTIONS option...] [RECORDED_FLAGS word...])
#
# Builds the module's crate, pqsb-<library>, and links it with module.c, which sees LIBRARY_NAME, RUST_COMPILER
# and RUST_FLAGS as strings. PQSB_SOURCE_DIR holds a folder for each crate, and PQSB_FLAGS go to rustc.
function(pqsb_add_rust_module library)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "CARGO_OPTIONS;RECORDED_FLAGS")
  find_program(CARGO cargo PATHS "$ENV{HOME}/.cargo/bin")
  find_program(RUSTC rustc PATHS "$ENV{HOME}/.cargo/bin")
  if(NOT CARGO OR NOT RUSTC)
    message(FATAL_ERROR "${library} needs cargo and rustc (on Debian 12, the package cargo-web).")
  endif()
  execute_process(COMMAND "${RUSTC}" -vV OUTPUT_VARIABLE about_rustc COMMAND_ERROR_IS_FATAL ANY)
  string(REGEX MATCH "^rustc [0-9.]+" compiler "${about_rustc}")

  if(CMAKE_CROSSCOMPILING)
    set(target ${PQSB_ARCHITECTURE}-unknown-linux-gnu)
    execute_process(COMMAND "${RUSTC}" --print target-libdir --target ${target}
      OUTPUT_VARIABLE standard_library OUTPUT_STRIP_TRAILING_WHITESPACE)
    if(NOT IS_DIRECTORY "${standard_library}")
      message(FATAL_ERROR "Rust has no standard library for ${target} here. Run: rustup target add ${target}")
    endif()
  else()
    string(REGEX REPLACE ".*host: ([^\n]+).*" "\\1" target "${about_rustc}")
  endif()

  file(GLOB crates RELATIVE "${PQSB_SOURCE_DIR}" "${PQSB_SOURCE_DIR}/${library}*")
  list(FILTER crates INCLUDE REGEX "^${library}(-[0-9].*)?$")
  if(NOT crates)
    message(FATAL_ERROR "The source has no folder ${library}. Point it at a folder of vendored crates.")
  endif()
  list(GET crates 0 crate)
  file(STRINGS "${PQSB_SOURCE_DIR}/${crate}/Cargo.toml" version REGEX "^version = \"" LIMIT_COUNT 1)
  string(REGEX MATCH "[0-9][^\"]*" version "${version}")

  # Cargo writes its lock beside the manifest, so it works on a copy.
  file(GLOB rust_files RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" Cargo.toml src/*.rs)
  foreach(file IN LISTS rust_files)
    configure_file(${file} crate/${file} COPYONLY)
  endforeach()
  configure_file("${CMAKE_CURRENT_FUNCTION_LIST_DIR}/ffi.rs" common/rust/ffi.rs COPYONLY)
  string(REGEX REPLACE "([\"\\\\])" "\\\\\\1" quoted_source_dir "${PQSB_SOURCE_DIR}")
  file(CONFIGURE OUTPUT crate/.cargo/config.toml @ONLY CONTENT [[
source.crates-io.replace-with = "pinned"
source.pinned.directory = "@quoted_source_dir@"

# Cargo also reads the user's own configuration, and this file wins only where it speaks.
build = { rustc-wrapper = "", rustc-workspace-wrapper = "", incremental = false }
[profile.release]
opt-level = 3
lto = true
codegen-units = 1
panic = "unwind"
debug = false
debug-assertions = false
overflow-checks = false
]])

  set(recorded_flags "opt-level=3 lto=fat codegen-units=1" ${PQSB_FLAGS} ${arg_RECORDED_FLAGS})
  list(FILTER recorded_flags EXCLUDE REGEX "[/\"\\\\]")
  list(JOIN recorded_flags " " recorded_flags)

  string(ASCII 31 separator)
  string(JOIN "${separator}" rust_flags "--remap-path-prefix=${PQSB_SOURCE_DIR}=crates" ${PQSB_FLAGS})
  set(PQSB_FLAGS "" PARENT_SCOPE)

  string(REPLACE "-" "_" stem "${library}")
  set(archive "${CMAKE_BINARY_DIR}/target/${target}/release/libpqsb_${stem}.a")
  add_custom_target(rust
    COMMAND "${CMAKE_COMMAND}" -E env "CARGO_ENCODED_RUSTFLAGS=${rust_flags}" "RUSTC=${RUSTC}"
      "${CARGO}" build --release --offline --target ${target} --target-dir ../target ${arg_CARGO_OPTIONS}
    WORKING_DIRECTORY "${CMAKE_BINARY_DIR}/crate" BYPRODUCTS "${archive}" VERBATIM)

  find_package(Threads REQUIRED)
  pqsb_add_module(module.c)
  add_dependencies(module rust)
  target_compile_options(module PRIVATE ${PQSB_WARNINGS})
  target_compile_definitions(module PRIVATE "LIBRARY_NAME=\"${library} ${version}\""
    "RUST_COMPILER=\"${compiler}\"" "RUST_FLAGS=\"${recorded_flags}\"")
  target_link_libraries(module PRIVATE "${archive}" Threads::Threads ${CMAKE_DL_LIBS} m)
endfunction()
