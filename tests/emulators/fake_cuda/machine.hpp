// The controls of the fake CUDA runtime.
//
// It is stricter than the real one. Work in a stream runs only when that stream is synchronised,
// so a missing wait gives wrong results. Memory starts as garbage and is guarded. Anything that
// would be undefined, or would stall a real stream, is added to `complaints`.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <limits>
#include <span>
#include <string>

#include "tests/emulators/fake_cuda/cuda_runtime_api.h"
#include "tests/emulators/fake_cuda/thread_block.hpp"

namespace pairbatch::fake_cuda {

enum class Command { upload, copy, launch, download };

struct Machine {
  cudaError_t driver = cudaSuccess;
  int cards = 1;
  int major = 9;
  std::size_t shared_bytes = largest_shared_memory;
  std::size_t largest_allocation = std::numeric_limits<std::size_t>::max();
  std::size_t free_bytes = std::size_t{1} << 36;
  std::string refused_engine;  // its kernels were not built for this card
  std::string wrong_engine;    // its kernels flip the last bit of a launch's results
  bool launches_fail = false;
  std::size_t idle_until_streams_are_busy = 0;  // or 20 seconds pass
  std::function<void()> on_default_stream;      // the work of some other library
  std::function<bool(Command)> drops;           // and reports as done
  std::function<void(std::span<const std::uint8_t>)> on_free;

  std::string complaints;
  std::size_t most_busy_streams = 0;
  std::size_t largest_transfer = 0;
  std::size_t largest_launch = 0;
  std::size_t kernels_run = 0;
  std::size_t launches_on_card_1 = 0;
};

// Assign {} to it between tests.
Machine& machine();

// Allocations and streams that have not been released.
std::size_t live_objects();

}  // namespace pairbatch::fake_cuda
