# Turns on CUDA, with a toolkit or with NVIDIA's wheels, which have a layout of their own. If this
# nvcc will not do, it only sets `cuda_obstacle` to the reason.

execute_process(COMMAND ${CMAKE_CUDA_COMPILER} --version OUTPUT_VARIABLE nvcc_version ERROR_QUIET)
string(REGEX MATCH "release ([0-9]+\\.[0-9]+)" nvcc_version "${nvcc_version}")
set(nvcc_version ${CMAKE_MATCH_1})
if(NOT nvcc_version OR nvcc_version VERSION_LESS 12.8)
  set(cuda_obstacle "${CMAKE_CUDA_COMPILER} is not nvcc 12.8 or later; `make cuda-tools` installs one")
  return()
endif()

set(PAIRBATCH_HAS_CARD ON)

# Machine code only: a driver older than the compiler would refuse its PTX.
if(NOT CMAKE_CUDA_ARCHITECTURES)
  execute_process(COMMAND nvidia-smi --query-gpu=compute_cap --format=csv,noheader
                  OUTPUT_VARIABLE local_cards ERROR_QUIET RESULT_VARIABLE no_card)
  string(REGEX MATCHALL "[0-9]+\\.[0-9]" local_cards "${local_cards}")
  if(no_card OR NOT local_cards)
    set(local_cards 9.0)
    set(PAIRBATCH_HAS_CARD OFF)
  endif()
  list(REMOVE_DUPLICATES local_cards)
  list(TRANSFORM local_cards REPLACE "([0-9]+)\\.([0-9])" "sm_\\1\\2")
  execute_process(COMMAND ${CMAKE_CUDA_COMPILER} --list-gpu-code OUTPUT_VARIABLE known_cards)
  foreach(card IN LISTS local_cards)
    if(known_cards MATCHES "${card}\n")
      string(REPLACE "sm_" "" number ${card})
      list(APPEND CMAKE_CUDA_ARCHITECTURES ${number}-real)
    endif()
  endforeach()
  if(NOT CMAKE_CUDA_ARCHITECTURES)
    set(cuda_obstacle "nvcc ${nvcc_version} has no code for this machine's ${local_cards}; \
set CUDACXX to one that has, or use the card through OpenCL")
    return()
  endif()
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
