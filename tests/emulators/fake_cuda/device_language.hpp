// What CUDA adds to C++, so that the GPU's kernels compile for the host. The build includes this
// ahead of each of them; thread_block.cpp runs them.
#pragma once

// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming)
#define __global__
#define __device__
#define __shared__
#define __constant__
#define __launch_bounds__(threads)
#define __forceinline__ inline
#define __noinline__ __attribute__((noinline))

struct GridIndex {
  unsigned x;
};
extern GridIndex blockIdx;
extern GridIndex threadIdx;

void __syncwarp();
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)
