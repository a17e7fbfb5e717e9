# Turns on CUDA, with a toolkit or with NVIDIA's wheels, which have a layout of their own.

# Machine code only: a driver older than the compiler would refuse its PTX.
if(NOT CMAKE_CUDA_ARCHITECTURES)
  execute_process(COMMAND nvidia-smi --query-gpu=compute_cap --format=csv,noheader
                  OUTPUT_VARIABLE local_cards ERROR_QUIET RESULT_VARIABLE no_card)
  string(REGEX MATCHALL "[0-9]+\\.[0-9]" local_cards "${local_cards}")
  if(no_card OR NOT local_cards)
    set(local_cards 9.0)
  endif()
  list(REMOVE_DUPLICATES local_cards)
  list(TRANSFORM local_cards REPLACE "([0-9]+)\\.([0-9])" "\\1\\2-real")
  set(CMAKE_CUDA_ARCHITECTURES ${local_cards})
endif()
set(PAIRBATCH_CLMAD_ARCHITECTURES ${CMAKE_CUDA_ARCHITECTURES})
list(FILTER PAIRBATCH_CLMAD_ARCHITECTURES EXCLUDE REGEX "^[1-7][0-9](-|$)")

file(REAL_PATH ${CMAKE_CUDA_COMPILER} nvcc)
cmake_path(GET nvcc PARENT_PATH PAIRBATCH_CUDA_BIN)
if(EXISTS ${PAIRBATCH_CUDA_BIN}/../lib/libcudart_static.a)
  string(APPEND CMAKE_CUDA_FLAGS " -L${PAIRBATCH_CUDA_BIN}/../lib")  # nvcc looks only in lib64
endif()

set(CMAKE_CUDA_RUNTIME_LIBRARY Static)
enable_language(CUDA)
set(CMAKE_CUDA_FLAGS_RELEASE "-O2 -DNDEBUG")
# CMake 3.25 does not know that nvcc has C++20.
set(CMAKE_CUDA20_STANDARD_COMPILE_OPTION -std=c++20)
set(CMAKE_CUDA20_EXTENSION_COMPILE_OPTION -std=c++20)
set(CMAKE_CUDA_STANDARD 20)
