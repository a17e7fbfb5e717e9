# All of the library but find_cuda_devices(), which the tests can then take from a fake.
add_library(pairbatch_core OBJECT
  api/calibration.cpp
  api/catalogue.cpp
  api/claim_sampler.cpp
  api/context.cpp
  api/context_state.cpp
  api/device_names.cpp
  api/fixed_pairing.cpp
  api/fleet.cpp
  api/group.cpp
  api/group_jobs.cpp
  api/kernel_source.cpp
  api/names.cpp
  api/sampler.cpp
  api/secret_key.cpp
  api/signer.cpp
  api/status.cpp
  api/verdict.cpp
  api/verifier.cpp
  devices/canary.cpp
  devices/cpu_device.cpp
  devices/driver_thread.cpp
  devices/kernel_cache.cpp
  devices/opencl_plan.cpp
  devices/own_kernels.cpp
  devices/run_time_compiler.cpp
  devices/thread_pool.cpp
  devices/watched_device.cpp
  encoding/bytes_parser.cpp
  encoding/claim_parser.cpp
  encoding/curve_description.cpp
  encoding/element_reader.cpp
  encoding/hex.cpp
  encoding/json_text.cpp
  encoding/json_value.cpp
  encoding/key_parser.cpp
  encoding/labels.cpp
  encoding/numbers.cpp
  encoding/object_reader.cpp
  encoding/operand_parser.cpp
  encoding/raw_header.cpp
  encoding/record_parser.cpp
  encoding/secret_hex.cpp
  groups/batches.cpp
  groups/kit.cpp
  groups/multipliers.cpp
  scheduler/backlog.cpp
  scheduler/launch.cpp
  scheduler/ledger.cpp
  scheduler/policy.cpp
  scheduler/request.cpp
  scheduler/scheduler.cpp
  signatures/arithmetic.cpp
  signatures/control.cpp
  signatures/equations.cpp
  signatures/expander.cpp
  signatures/key_table.cpp
  signatures/local_runner.cpp
  signatures/pairing_check.cpp
  signatures/possession.cpp
  signatures/rules.cpp
  signatures/signing.cpp
  signatures/tags.cpp
  signatures/toolkit.cpp
  signatures/verification.cpp
  support/child_pool.cpp
  support/child_process.cpp
  support/interruption_point.cpp
  support/kept_handlers.cpp
  support/pasted_includes.cpp
  support/programs.cpp
  support/stall_timer.cpp
  support/temporary_folder.cpp
  workers/controlled_worker.cpp
  workers/device_worker.cpp
  workers/element_source.cpp
  workers/group_facts.cpp
  workers/known_answers.cpp
  workers/local_kernel.cpp
  workers/own_answers.cpp
  workers/pairing_worker.cpp
  workers/reference_command.cpp
  workers/reference_judge.cpp
  workers/reference_worker.cpp
  workers/split_worker.cpp
  workers/spot_check.cpp
  workers/vector_files.cpp
  workers/worker.cpp)
set_source_files_properties(api/catalogue.cpp PROPERTIES
                            COMPILE_DEFINITIONS PAIRBATCH_VERSION="${PROJECT_VERSION}")
set_source_files_properties(devices/run_time_compiler.cpp PROPERTIES
                            COMPILE_DEFINITIONS PAIRBATCH_PROCESSOR="${CMAKE_SYSTEM_PROCESSOR}")
target_link_libraries(pairbatch_core PUBLIC pairbatch_formulas pairbatch_cpu_kernels
                      OpenSSL::Crypto simdjson::simdjson Threads::Threads ${CMAKE_DL_LIBS})

file(GLOB embedded CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
     ${PROJECT_SOURCE_DIR}/vectors/* ${PROJECT_SOURCE_DIR}/kernels/*/*.h
     ${PROJECT_SOURCE_DIR}/kernels/gf2m/*.hpp ${PROJECT_SOURCE_DIR}/kernels/program/*kernel.hpp
     ${PROJECT_SOURCE_DIR}/fpga-port/opencl/*.h ${PROJECT_SOURCE_DIR}/fpga-port/rtl/*)
pairbatch_embed(pairbatch_core ${embedded})

if(PAIRBATCH_HAS_OPENCL)
  target_sources(pairbatch_core PRIVATE
    devices/opencl_api.cpp
    devices/opencl_compiler.cpp
    devices/opencl_device.cpp
    devices/opencl_memory.cpp
    devices/opencl_queue.cpp)
  target_include_directories(pairbatch_core SYSTEM PRIVATE ${OPENCL_INCLUDE_DIR})
else()
  target_sources(pairbatch_core PRIVATE devices/without_opencl.cpp)
endif()

if(PAIRBATCH_HAS_FPGA)
  target_sources(pairbatch_core PRIVATE
    devices/fpga_image.cpp
    devices/fpga_opencl_device.cpp
    devices/fpga_simulator.cpp
    devices/verilated_model.cpp)
  target_link_libraries(pairbatch_core PUBLIC pairbatch_fpga)
else()
  target_sources(pairbatch_core PRIVATE devices/without_fpga.cpp)
endif()
pairbatch_join_folders(pairbatch_core)

add_library(pairbatch_library STATIC)
add_library(pairbatch::pairbatch ALIAS pairbatch_library)
target_include_directories(pairbatch_library PUBLIC ${PROJECT_SOURCE_DIR}/include)
target_compile_features(pairbatch_library INTERFACE cxx_std_20)
target_link_libraries(pairbatch_library PUBLIC pairbatch_core)
if(PAIRBATCH_HAS_CUDA)
  target_sources(pairbatch_library PRIVATE devices/cuda_device.cpp devices/shape_partition.cu)
  set_source_files_properties(devices/shape_partition.cu PROPERTIES
                              COMPILE_OPTIONS --expt-relaxed-constexpr)
  target_include_directories(pairbatch_library SYSTEM PRIVATE ${CMAKE_CUDA_TOOLKIT_INCLUDE_DIRECTORIES})
  target_link_libraries(pairbatch_library PRIVATE pairbatch_cuda_kernels)
else()
  target_sources(pairbatch_library PRIVATE devices/without_cuda.cpp)
endif()

# C++ structs may grow, so that library's name changes with every release. The C one's never does.
function(add_shared_library target exports)
  add_library(${target} SHARED ${ARGN})
  set(exports ${CMAKE_CURRENT_SOURCE_DIR}/${exports})
  target_link_options(${target} PRIVATE LINKER:--version-script=${exports} LINKER:--no-undefined)
  target_include_directories(${target} INTERFACE $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>
                             $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
  set_target_properties(${target} PROPERTIES LINK_DEPENDS ${exports} INSTALL_RPATH $ORIGIN)
endfunction()
add_shared_library(pairbatch_shared api/exports.map $<TARGET_OBJECTS:pairbatch_core>)
target_link_libraries(pairbatch_shared PRIVATE pairbatch_library)
target_compile_features(pairbatch_shared INTERFACE cxx_std_20)
set_target_properties(pairbatch_shared PROPERTIES
                      OUTPUT_NAME pairbatch++ SOVERSION ${PROJECT_VERSION} EXPORT_NAME pairbatch)

add_shared_library(pairbatch_c c/exports.map c/arguments.cpp c/functions.cpp)
add_library(pairbatch::c ALIAS pairbatch_c)
target_link_libraries(pairbatch_c PRIVATE pairbatch_shared fmt::fmt)
set_target_properties(pairbatch_c PROPERTIES OUTPUT_NAME pairbatch SOVERSION 1 EXPORT_NAME c)

add_library(pairbatch_commands OBJECT
  cli/bench_command.cpp
  cli/curve_option.cpp
  cli/descriptors.cpp
  cli/doubts.cpp
  cli/group_commands.cpp
  cli/input.cpp
  cli/interruption.cpp
  cli/jsonl_stream.cpp
  cli/key_table.cpp
  cli/line_reader.cpp
  cli/list_commands.cpp
  cli/measurement.cpp
  cli/messages.cpp
  cli/output.cpp
  cli/output_guard.cpp
  cli/pair_command.cpp
  cli/raw_stream.cpp
  cli/record_lines.cpp
  cli/sample_command.cpp
  cli/signing_commands.cpp
  cli/verify_measurement.cpp)
target_link_libraries(pairbatch_commands PRIVATE fmt::fmt)
pairbatch_join_folders(pairbatch_commands)
if(PAIRBATCH_HAS_SERVER)
  add_subdirectory(server)
  set(server_commands cli/server_commands.cpp)
else()
  set(server_commands cli/without_server.cpp)
endif()

add_executable(pairbatch cli/main.cpp cli/verdict_commands.cpp ${server_commands})
target_link_libraries(pairbatch PRIVATE CLI11::CLI11 pairbatch_commands pairbatch_library
                      $<TARGET_NAME_IF_EXISTS:pairbatch_server>)

if(PAIRBATCH_HAS_PYTHON)
  add_subdirectory(python)
endif()
