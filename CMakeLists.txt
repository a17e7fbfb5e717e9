cmake_minimum_required(VERSION 3.25)
project(pairbatch VERSION 0.1.0 LANGUAGES C CXX)

option(PAIRBATCH_CUDA "Build the cuda device if nvcc is found" ON)
option(PAIRBATCH_OPENCL "Build the opencl device if its headers are found" ON)
option(PAIRBATCH_FPGA "Build the fpga, fpga-emu and fpga-sim devices, with the opencl one" ON)
option(PAIRBATCH_REFERENCE "Build pairbatch-reference if NTL is found" ON)
option(PAIRBATCH_SERVER "Build `serve` and `verify --server` if gRPC is found" ON)
option(PAIRBATCH_PYTHON "Build the Python package if nanobind is found" ${PROJECT_IS_TOP_LEVEL})
option(PAIRBATCH_TESTS "Build the tests, benchmarks and examples" ${PROJECT_IS_TOP_LEVEL})

list(APPEND CMAKE_MODULE_PATH ${PROJECT_SOURCE_DIR}/cmake)
include(GNUInstallDirs)
include(Compiler)
include(OptionalParts)
include(Embed)
include(JoinFolders)
include(Kernels)

find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(OpenSSL REQUIRED COMPONENTS Crypto)
find_package(simdjson REQUIRED)
find_package(Threads REQUIRED)
find_library(GMP_LIBRARY gmp REQUIRED)
find_library(GMPXX_LIBRARY gmpxx REQUIRED)

# Kernels belong to fields, and each field is named here by one of its curves.
set(PAIRBATCH_FIELDS e2-toy e2-239 e2-271 e2-307 e2-457 e2-1223 h2-toy h2-79 h2-103 h2-367
                     e3-toy e3-97 e3-127 e3-193 e3-509 tz2-157 tz3-43
                     otz-41 otz-47 otz-83 otz-97)
set(PAIRBATCH_PRIME_FIELDS bls12-381 bn254 bn256 k7 k8 k10 freeman10 nss-512 ss-512 tzp-160)
set(PAIRBATCH_DIGITWISE_FIELDS h5-89 h7-29)
# CUDA's table kernels keep registers in shared memory or in device memory. The fields that may
# need each:
set(PAIRBATCH_LOCAL_FIELDS ${PAIRBATCH_FIELDS})
list(REMOVE_ITEM PAIRBATCH_LOCAL_FIELDS e2-1223 e3-509)
set(PAIRBATCH_GLOBAL_FIELDS e2-239 e2-307 e2-457 e2-1223 h2-103 h2-367 e3-97 e3-127 e3-193
                            e3-509 tz2-157 tz3-43)
# Those whose Miller loop fits in a GPU thread's registers, and so gains from being printed.
set(PAIRBATCH_PRINTED_CURVES e2-toy e2-239 e2-271 e2-307)

add_subdirectory(kernels)
add_subdirectory(host)
if(PAIRBATCH_HAS_FPGA)
  add_subdirectory(fpga-port)
endif()
if(PAIRBATCH_HAS_REFERENCE)
  add_subdirectory(reference)
endif()
add_subdirectory(bench)
if(SKBUILD)
  install(TARGETS pairbatch DESTINATION ${SKBUILD_SCRIPTS_DIR})
elseif(PROJECT_IS_TOP_LEVEL)
  include(Install)
endif()
if(PAIRBATCH_TESTS)
  enable_testing()
  add_subdirectory(examples)
  add_subdirectory(tests)
endif()
