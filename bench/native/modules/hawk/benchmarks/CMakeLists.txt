add_executable(hawk-speed speed.cpp)
target_include_directories(hawk-speed PRIVATE ../../..)
target_compile_options(hawk-speed PRIVATE ${PQSB_WARNINGS})
target_link_libraries(hawk-speed PRIVATE ${CMAKE_DL_LIBS})
