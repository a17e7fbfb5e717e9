if(NOT PAIRBATCH_HAS_REFERENCE)
  message(FATAL_ERROR "The tests are judged by NTL. Install it, or set PAIRBATCH_TESTS=OFF.")
endif()
find_package(GTest REQUIRED)
include(GoogleTest)
link_libraries(GTest::gmock fmt::fmt)

add_library(test_exercise STATIC support/exercise.cpp)
target_link_libraries(test_exercise PUBLIC pairbatch_formulas)

# These run on every engine of whichever program they are linked into.
file(GLOB listed CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} engines/*.cpp support/engines.cpp support/prime_formulas.cpp support/forgeries.cpp support/public_data*.cpp)
add_library(test_engines OBJECT ${listed})
target_compile_definitions(test_engines PUBLIC SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(test_engines PUBLIC test_exercise pairbatch_textbook GTest::gmock_main
                      simdjson::simdjson)

function(add_test_program program)
  add_dependencies(${program} pairbatch pairbatch-reference)
  gtest_discover_tests(${program} NO_PRETTY_VALUES DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
                       PROPERTIES TIMEOUT 900
                       ENVIRONMENT PAIRBATCH_CACHE_DIR=${PROJECT_BINARY_DIR}/kernel-cache)
endfunction()

file(GLOB listed CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} cli/*.cpp cuda/*.cpp host/*.cpp program/*.cpp scheduler/*.cpp signatures/*.cpp support/real_engines.cpp support/shell.cpp)
list(REMOVE_ITEM listed cli/fpga_test.cpp host/opencl_test.cpp)
add_executable(pairbatch-tests ${listed})
target_link_libraries(pairbatch-tests PRIVATE test_engines pairbatch_library)
target_compile_definitions(pairbatch-tests PRIVATE BINARY_DIR="${PROJECT_BINARY_DIR}")
if(PAIRBATCH_HAS_OPENCL)
  target_sources(pairbatch-tests PRIVATE host/opencl_test.cpp)
endif()
if(PAIRBATCH_HAS_FPGA)
  target_sources(pairbatch-tests PRIVATE cli/fpga_test.cpp)
  add_dependencies(pairbatch-tests pairbatch-fpga)
endif()
set(cuda_archive "")
if(PAIRBATCH_HAS_CUDA)
  set(cuda_archive $<TARGET_FILE:pairbatch_cuda_kernels>)
endif()
string(REGEX MATCH "(^|;)90" sm_90 "${CMAKE_CUDA_ARCHITECTURES}")
string(LENGTH "${sm_90}" has_sm_90)
set_property(SOURCE cuda/machine_code_test.cpp PROPERTY COMPILE_DEFINITIONS
             CUDA_ARCHIVE="${cuda_archive}" CUDA_BIN="${PAIRBATCH_CUDA_BIN}"
             HAS_SM_90=${has_sm_90} HAS_CLMAD=$<BOOL:${PAIRBATCH_HAS_CLMAD}>)
add_test_program(pairbatch-tests)

add_subdirectory(twins)
