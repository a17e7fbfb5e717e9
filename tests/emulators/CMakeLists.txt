# Code for hardware that may be absent, run on stand-ins: the CUDA host code and kernels on a fake
# runtime, the OpenCL kernels for GPUs on Oclgrind, and the AVX-512 engines on portable intrinsics.

# Its objects come before the real CUDA layer, which the linker then leaves out.
add_library(fake_cuda OBJECT
  fake_cuda/runtime.cpp
  fake_cuda/thread_block.cpp
  ${PROJECT_SOURCE_DIR}/host/devices/cuda/cuda_device.cpp
  ${PROJECT_SOURCE_DIR}/host/devices/cuda/nvrtc.cpp)
target_include_directories(fake_cuda PRIVATE fake_cuda)

# The card's Thrust code, on the host back end. This takes Debian's Thrust, as the toolkit's
# includes the real runtime's headers wherever it finds them.
find_path(HOST_THRUST_INCLUDE_DIR thrust/scatter.h REQUIRED)
file(CONFIGURE OUTPUT thrust_steps.cpp CONTENT
     "#include \"host/devices/cuda/thrust_steps.cu\"  // NOLINT(bugprone-suspicious-include)\n")
target_sources(fake_cuda PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/thrust_steps.cpp)
target_include_directories(fake_cuda SYSTEM PRIVATE ${HOST_THRUST_INCLUDE_DIR})
target_compile_definitions(fake_cuda PRIVATE THRUST_DEVICE_SYSTEM=THRUST_DEVICE_SYSTEM_CPP)

# One curve's kernels are built in, and the rest come from the fake toolkit's NVRTC.
set(device_language ${CMAKE_CURRENT_SOURCE_DIR}/fake_cuda/device_language.hpp)
pairbatch_add_kernels(fake_cuda cuda CURVES e2-toy EXTENSION cpp
                      FLAGS -DPB_CUDA -O1 -include ${device_language})
pairbatch_list_kernels(cuda_kernels fake_cuda)
set(fake_toolkit ${CMAKE_CURRENT_BINARY_DIR}/toolkit)
target_compile_definitions(fake_cuda PRIVATE FAKE_NVCC="${fake_toolkit}/bin/nvcc")
# A kernel that is compiled at run time finds the fake card's threads in the program.
target_link_options(fake_cuda INTERFACE
                    LINKER:--dynamic-list=${CMAKE_CURRENT_SOURCE_DIR}/fake_cuda/exports.list)

add_library(fake_nvrtc SHARED fake_cuda/nvrtc.cpp)
target_compile_definitions(fake_nvrtc PRIVATE SOURCE_DIR="${PROJECT_SOURCE_DIR}")
set_target_properties(fake_nvrtc PROPERTIES OUTPUT_NAME nvrtc SOVERSION 13
                      LIBRARY_OUTPUT_DIRECTORY ${fake_toolkit}/lib)
add_dependencies(fake_cuda fake_nvrtc)

add_executable(pairbatch-emulator-tests cuda_host_test.cpp emulated_engines.cpp oclgrind.cpp
               other_primes_test.cpp)
target_link_libraries(pairbatch-emulator-tests PRIVATE test_engines host_encoding fake_cuda)

find_file(OCLGRIND_ICD liboclgrind-rt-icd.so PATHS /usr/lib/oclgrind /usr/local/lib)
target_compile_definitions(pairbatch-emulator-tests PRIVATE OCLGRIND_ICD="${OCLGRIND_ICD}")
if(PAIRBATCH_HAS_OPENCL)
  target_sources(pairbatch-emulator-tests PRIVATE oclgrind_test.cpp)
  add_library(failing_opencl MODULE failing_opencl.cpp)
endif()

find_path(SIMDE_INCLUDE_DIR simde/x86/avx512.h REQUIRED)
add_test_program(pairbatch-emulator-tests)

add_executable(pairbatch-bench-on-fake)
target_link_libraries(pairbatch-bench-on-fake PRIVATE
                      benchmarks fake_cuda)

if(PAIRBATCH_HAS_PYTHON)
  add_library(native_on_fake_cuda MODULE fake_cuda/for_python.cpp $<TARGET_OBJECTS:pairbatch_native>)
  set_property(TARGET native_on_fake_cuda PROPERTY PREFIX "")
  target_link_libraries(native_on_fake_cuda PRIVATE nanobind-static host_encoding fake_cuda)
endif()
