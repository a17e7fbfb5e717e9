# Code for hardware that may be absent, run on stand-ins: the CUDA host code and kernels on a fake
# runtime, the OpenCL kernels for GPUs on Oclgrind, and the AVX-512 engines on portable intrinsics.

add_executable(print-exercise ../support/print_exercise.cpp)
target_link_libraries(print-exercise PRIVATE test_exercise)

add_library(fake_cuda STATIC
  fake_cuda/runtime.cpp
  fake_cuda/thread_block.cpp
  ${PROJECT_SOURCE_DIR}/host/devices/cuda_device.cpp)
target_include_directories(fake_cuda PRIVATE fake_cuda)

# The card's Thrust code, on the host back end. This takes Debian's Thrust, as the toolkit's
# includes the real runtime's headers wherever it finds them.
find_path(HOST_THRUST_INCLUDE_DIR thrust/scatter.h REQUIRED)
file(CONFIGURE OUTPUT shape_partition.cpp CONTENT
     "#include \"host/devices/shape_partition.cu\"  // NOLINT(bugprone-suspicious-include)\n")
target_sources(fake_cuda PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/shape_partition.cpp)
target_include_directories(fake_cuda SYSTEM PRIVATE ${HOST_THRUST_INCLUDE_DIR})
target_compile_definitions(fake_cuda PRIVATE THRUST_DEVICE_SYSTEM=THRUST_DEVICE_SYSTEM_CPP)

set(as_cuda EXTENSION cpp
    OPTIONS -DPB_CUDA -O1 -include ${CMAKE_CURRENT_SOURCE_DIR}/fake_cuda/device_language.hpp)
pairbatch_add_clmad_kernels(fake_cuda ${as_cuda})
pairbatch_add_cuda_table_kernels(fake_cuda cooperative ${as_cuda})
pairbatch_add_kernels(fake_cuda VARIANT clmul-printed ENGINE exercise GENERATOR print-exercise
                      CURVES ${PAIRBATCH_PRINTED_CURVES} ${as_cuda})
pairbatch_add_kernels(fake_cuda VARIANT montgomery ENGINE montgomery-narrow
                      CURVES ${PAIRBATCH_PRIME_FIELDS} ${as_cuda})
pairbatch_add_kernels(fake_cuda VARIANT digitwise ENGINE digitwise
                      CURVES ${PAIRBATCH_DIGITWISE_FIELDS} ${as_cuda})
pairbatch_list_kernels(cuda_kernels fake_cuda)

# The montgomery engine for primes that no curve has. Each is named by its bits.
add_library(other_primes STATIC)
set(for_other_primes GENERATOR print-exercise EXTENSION cpp CURVES 160 249 256 512)
pairbatch_add_kernels(other_primes VARIANT narrow ENGINE montgomery-narrow ${for_other_primes})
pairbatch_add_kernels(other_primes VARIANT wide ENGINE montgomery-wide ${for_other_primes}
                      OPTIONS -DPB_X86_TWIN -DPB_VECTOR_BYTES=64 -O1 -Wno-psabi)
pairbatch_list_kernels(other_prime_kernels other_primes)

add_executable(pairbatch-twin-tests cuda_host_test.cpp oclgrind.cpp other_primes_test.cpp
               twin_engines.cpp)
target_link_libraries(pairbatch-twin-tests PRIVATE test_engines pairbatch_core fake_cuda other_primes)
# A kernel that is compiled at run time finds the fake card's threads in the program.
target_link_options(pairbatch-twin-tests PRIVATE
                    LINKER:--dynamic-list=${CMAKE_CURRENT_SOURCE_DIR}/fake_cuda/exports.list)

find_file(OCLGRIND_ICD liboclgrind-rt-icd.so PATHS /usr/lib/oclgrind /usr/local/lib)
target_compile_definitions(pairbatch-twin-tests PRIVATE OCLGRIND_ICD="${OCLGRIND_ICD}")
if(PAIRBATCH_HAS_OPENCL)
  target_sources(pairbatch-twin-tests PRIVATE oclgrind_test.cpp)
  add_library(failing_opencl MODULE failing_opencl.cpp)
endif()

find_path(SIMDE_INCLUDE_DIR simde/x86/avx512.h)
if(SIMDE_INCLUDE_DIR)
  add_library(avx512_twin STATIC)
  function(add_twin variant engine)
    pairbatch_add_kernels(avx512_twin VARIANT ${variant} ENGINE ${engine} CURVES ${ARGN}
                          EXTENSION cpp OPTIONS -DPB_X86_TWIN -DPB_VECTOR_BYTES=64 -O1 -Wno-psabi)
  endfunction()
  # Tests of a field that is not built here are skipped.
  set(fields e2-toy e3-toy h2-toy e2-239)
  set(primes bn254)
  set(digitwise_fields h7-29)
  if(DEFINED ENV{PAIRBATCH_FULL_TEST})
    set(fields ${PAIRBATCH_FIELDS})
    set(primes bls12-381 bn254 k7 ss-512)
    set(digitwise_fields ${PAIRBATCH_DIGITWISE_FIELDS})
  endif()
  add_twin(clmul-avx512 clmul-table ${fields})
  add_twin(bitsliced-avx512 bitsliced ${fields})
  add_twin(digitwise-avx512 digitwise ${digitwise_fields})
  add_twin(montgomery-avx512 montgomery-narrow ${primes})
  add_twin(montgomery-ifma montgomery-wide ${primes})
  pairbatch_list_kernels(avx512_twin_kernels avx512_twin)
  target_link_libraries(pairbatch-twin-tests PRIVATE avx512_twin)
  target_compile_definitions(pairbatch-twin-tests PRIVATE PAIRBATCH_HAS_SIMDE)
endif()
add_test_program(pairbatch-twin-tests)

add_executable(pairbatch-gpu-report-on-fake)
target_link_libraries(pairbatch-gpu-report-on-fake PRIVATE
                      pairbatch_gpu_report pairbatch_commands pairbatch_core fake_cuda)

if(PAIRBATCH_HAS_PYTHON)
  add_library(native_on_fake_cuda MODULE fake_cuda/for_python.cpp $<TARGET_OBJECTS:pairbatch_native>)
  set_property(TARGET native_on_fake_cuda PROPERTY PREFIX "")
  target_link_libraries(native_on_fake_cuda PRIVATE nanobind-static pairbatch_core fake_cuda)
endif()
