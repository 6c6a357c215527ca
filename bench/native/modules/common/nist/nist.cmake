# For the modules that make or read the records of NIST's known-answer files.

# Call it after pqsb_add_module().
function(pqsb_use_nist_records)
  set(sources first_record.c signed_message.c)
  list(TRANSFORM sources PREPEND "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/")
  set_source_files_properties(${sources} PROPERTIES COMPILE_OPTIONS "${PQSB_WARNINGS}")
  target_sources(module PRIVATE ${sources})
  target_include_directories(module PRIVATE "${CMAKE_CURRENT_FUNCTION_LIST_DIR}")
endfunction()
