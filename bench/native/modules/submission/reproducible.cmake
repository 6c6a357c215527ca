# A stored time holds for as long as the binary is the same. So nothing but the code may change the binary,
# and every file that can change it must be known.

function(leave_out_paths_and_dates scheme_folder)
  # The last that matches wins.
  target_compile_options(module PRIVATE
    "-ffile-prefix-map=${CMAKE_BINARY_DIR}=build" "-ffile-prefix-map=${CMAKE_CURRENT_SOURCE_DIR}=module"
    "-ffile-prefix-map=${PQSB_SOURCE_DIR}=source" "-ffile-prefix-map=${scheme_folder}=scheme"
    -Wno-builtin-macro-redefined)
  target_compile_definitions(module PRIVATE
    [[__DATE__="Jan  1 1970"]] [[__TIME__="00:00:00"]] [[__TIMESTAMP__="Thu Jan  1 00:00:00 1970"]])
  # Debugging information holds the numbers of lines, which a comment moves.
  target_link_options(module PRIVATE "LINKER:-S")
endfunction()

# Ninja's log of dependencies has what the compiler read. This adds what the linker read, and the arguments.
function(record_what_was_read)
  include(CheckLinkerFlag)
  check_linker_flag(C "LINKER:--dependency-file=linked.d" linker_lists_its_inputs)
  if(linker_lists_its_inputs)
    target_link_options(module PRIVATE "LINKER:--dependency-file=linked.d")
  endif()
  # Only what compiles an object gets into that log, so the script stands in for the compiler.
  file(TOUCH "${CMAKE_BINARY_DIR}/inputs.c")
  add_library(inputs OBJECT "${CMAKE_BINARY_DIR}/inputs.c")
  set_source_files_properties("${CMAKE_BINARY_DIR}/inputs.c" PROPERTIES OBJECT_DEPENDS "${CMAKE_BINARY_DIR}/module.so")
  set_property(TARGET inputs PROPERTY C_COMPILER_LAUNCHER
    "${Python3_EXECUTABLE}" -I "${CMAKE_CURRENT_SOURCE_DIR}/survey/link_inputs.py" ${ARGN} --)
endfunction()
