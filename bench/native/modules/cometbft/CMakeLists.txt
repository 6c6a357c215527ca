# No module, but the program that runs a network. PQSB_SOURCE_DIR holds the Go modules that go.sum pins.
cmake_minimum_required(VERSION 3.18)
project(pqsb-cometbft C)
include(../../module/module.cmake)

find_program(GO go REQUIRED)
pqsb_require_source_file(modules.txt "a folder that `go mod vendor` made")

# Go looks for its dependencies beside go.mod, so it works on a copy.
file(GLOB files *.go go.mod go.sum)
file(COPY ${files} ../../module/pqsb_module.h DESTINATION source)
file(CREATE_LINK "${PQSB_SOURCE_DIR}" "${CMAKE_BINARY_DIR}/source/vendor" SYMBOLIC)

# Go's own settings are withheld, so that it downloads nothing and builds the same bytes anywhere.
add_custom_target(node ALL
  COMMAND "${CMAKE_COMMAND}" -E env GOENV=off GOTOOLCHAIN=local GOPROXY=off GOWORK=off CGO_ENABLED=1
    "CC=${CMAKE_C_COMPILER}" "${GO}" build -mod=vendor -trimpath -buildvcs=false -ldflags=-s -o ../pqsigbench-node
  WORKING_DIRECTORY "${CMAKE_BINARY_DIR}/source" BYPRODUCTS pqsigbench-node VERBATIM)
