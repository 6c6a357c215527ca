pqsb_add_program(falcon-speed speed.cpp)
# It times the module beside it, so that its own Keccak is compiled as the module's is.
add_dependencies(falcon-speed module)
target_compile_definitions(falcon-speed PRIVATE FALCON_MODULE="$<TARGET_FILE:module>")
target_include_directories(falcon-speed PRIVATE ../../..)
