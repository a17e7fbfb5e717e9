include_directories(${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/include)

if(NOT PAIRBATCH_HAS_REFERENCE)
  message(FATAL_ERROR "The tests are judged by NTL. Install it, or set PAIRBATCH_TESTS=OFF.")
endif()
find_package(GTest REQUIRED)
include(GoogleTest)
link_libraries(GTest::gmock fmt::fmt)
add_compile_options(-Og)  # builds in half the time, and the work is in the libraries

add_library(test_exercise STATIC support/exercise.cpp)
target_link_libraries(test_exercise PUBLIC kernels_groups)

# These run on every engine of whichever program they are linked into.
add_library(test_engines OBJECT
  engines/algorithm_test.cpp
  engines/bad_record_test.cpp
  engines/field_test.cpp
  engines/group_test.cpp
  engines/long_sums_test.cpp
  engines/pairing_test.cpp
  engines/prime_field_test.cpp
  engines/public_data_test.cpp
  engines/steps_test.cpp
  engines/signature_test.cpp
  support/engines.cpp
  support/forgeries.cpp
  support/outside_subgroup.cpp
  support/prime_formulas.cpp
  support/public_data.cpp)
target_compile_definitions(test_engines PUBLIC SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(test_engines PUBLIC test_exercise reference GTest::gmock_main
                      simdjson::simdjson)
pairbatch_join_folders(test_engines)

function(add_test_program program)
  add_dependencies(${program} commands pairbatch-reference)
  gtest_discover_tests(${program} NO_PRETTY_VALUES DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
                       PROPERTIES TIMEOUT 900
                       ENVIRONMENT PAIRBATCH_CACHE_DIR=${PROJECT_BINARY_DIR}/kernel-cache
                       # A stand-in for a GPU is slow enough to look stalled.
                       ENVIRONMENT_MODIFICATION PAIRBATCH_STALL_SECONDS=set:900)
endfunction()

add_executable(pairbatch-tests
  cli/blst_test.cpp
  cli/commands_test.cpp
  cli/gpu_bundle_test.cpp
  cli/groups_test.cpp
  cli/jsonl_test.cpp
  cli/user_curve_test.cpp
  cli/papers_test.cpp
  cli/published_cases_test.cpp
  cli/raw_test.cpp
  cli/signatures_test.cpp
  cli/streaming_test.cpp
  cuda/machine_code_test.cpp
  cuda/nvrtc_test.cpp
  groups/arithmetic_test.cpp
  groups/compression_test.cpp
  groups/pairings_test.cpp
  host/api_test.cpp
  host/calibration_test.cpp
  host/on_demand_test.cpp
  host/curve_description_test.cpp
  host/curves_test.cpp
  host/parser_test.cpp
  host/reference_hash_test.cpp
  host/reference_prime_test.cpp
  host/reference_supersingular_test.cpp
  host/reference_test.cpp
  compiler/algebra_test.cpp
  compiler/packing_test.cpp
  compiler/pairing_cost_test.cpp
  compiler/random_formula_test.cpp
  compiler/tracer_test.cpp
  scheduler/chaos_test.cpp
  scheduler/scheduler_state_test.cpp
  scheduler/policy_test.cpp
  scheduler/precedence_test.cpp
  scheduler/preemption_test.cpp
  scheduler/submit_test.cpp
  signatures/search_test.cpp
  signatures/subgroup_check_test.cpp
  signatures/secret_key_test.cpp
  signatures/small_compression_test.cpp
  signatures/small_group_test.cpp
  signatures/small_programs_test.cpp
  signatures/verifier_test.cpp
  support/real_engines.cpp
  support/shell.cpp)
target_link_libraries(pairbatch-tests PRIVATE test_engines host_encoding)
target_compile_definitions(pairbatch-tests PRIVATE BINARY_DIR="${PROJECT_BINARY_DIR}")
add_dependencies(pairbatch-tests pairbatch-bench pairbatch-generate)
if(PAIRBATCH_HAS_OPENCL)
  target_sources(pairbatch-tests PRIVATE host/opencl_test.cpp)
endif()
if(PAIRBATCH_HAS_FPGA)
  target_sources(pairbatch-tests PRIVATE cli/fpga_test.cpp)
  add_dependencies(pairbatch-tests pairbatch-fpga)
endif()
list(JOIN PAIRBATCH_BINARY_FIELDS " " listed)
foreach(kind TERNARY PRIME DIGITWISE)
  list(JOIN PAIRBATCH_${kind}_FIELDS " " more)
  string(APPEND listed " ${more}")
endforeach()
target_compile_definitions(pairbatch-tests PRIVATE CUDA_BIN="${PAIRBATCH_CUDA_BIN}"
                           HAS_CLMAD=$<BOOL:${PAIRBATCH_HAS_CLMAD}> LISTED_FIELDS="${listed}")
pairbatch_join_folders(pairbatch-tests)
add_test_program(pairbatch-tests)

# Linked as a user's program would be, so it also tests what the shared libraries export.
add_executable(pairbatch-c-tests host/c_api_test.cpp host/c_parity_test.cpp)
target_compile_definitions(pairbatch-c-tests PRIVATE SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(pairbatch-c-tests PRIVATE pairbatch::c pairbatch_shared GTest::gmock_main)
target_compile_definitions(pairbatch-c-tests PRIVATE SOURCE_DIR="${PROJECT_SOURCE_DIR}")
add_test_program(pairbatch-c-tests)

add_subdirectory(audit)
add_subdirectory(fuzz)
add_subdirectory(emulators)
