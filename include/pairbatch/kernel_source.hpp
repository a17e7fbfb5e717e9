// An OpenCL C 1.2 kernel for one pairing, to build and launch in a context of your own.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include <pairbatch/suite.hpp>

namespace pairbatch {

// What the kernel should suit. May gain members: set those you need by name.
struct OpenClTarget {
  bool is_gpu = true;
  std::size_t local_memory_bytes = 32768;  // CL_DEVICE_LOCAL_MEM_SIZE
  std::size_t vector_ints = 4;             // CL_DEVICE_NATIVE_VECTOR_WIDTH_INT
  std::string engine = {};                 // empty takes the fastest for such a device
  std::size_t wave_threads = 32;           // or 64, where CL_DEVICE_WAVEFRONT_WIDTH_AMD says so
};

// The entry's arguments are, in order: a buffer of `constants`, one of records, one for results,
// the number of records as a uint, a workspace buffer, and `local_bytes` of local memory.
// Launch one work-group for each `group_records` records or part of that, in one dimension.
//
// The source and the constants belong together, and change between releases. May gain members.
struct KernelSource {
  std::string engine;
  std::string source;
  std::string build_options;
  std::string entry;
  Bytes constants;
  std::size_t group_records = 0;
  std::size_t group_threads = 0;
  std::size_t group_workspace_bytes = 0;  // for each work-group of a launch
  std::size_t local_bytes = 0;

  // Compilers have bugs: run these records before any others, and compare.
  Bytes known_records;
  Bytes known_results;
};

// An empty pairing is the curve's default. An empty shape takes every record; a cheaper one calls a
// general divisor malformed where it has none. Throws Error.
KernelSource opencl_kernel(std::string_view curve, std::string_view pairing,
                           const OpenClTarget& target, std::string_view shape = {});

}  // namespace pairbatch
