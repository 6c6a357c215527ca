# Each .cpp file here but workload.cpp is one workload; the folders hold their parts.
file(GLOB sources CONFIGURE_DEPENDS *.cpp blocks/*.cpp crafting/*.cpp gauges/*.cpp)
list(REMOVE_ITEM sources "${CMAKE_CURRENT_SOURCE_DIR}/workload.cpp")
# Nothing refers to a workload's file, so the linker would drop it from a static library.
add_library(pqsb_workloads OBJECT ${sources})
find_package(OpenSSL 3.0 REQUIRED COMPONENTS Crypto)
target_link_libraries(pqsb_workloads PUBLIC pqsb_bitcoin PRIVATE OpenSSL::Crypto)
