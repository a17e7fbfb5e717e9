// The steps of a plan that need no field, in a CUDA card's own memory. Every address is on the
// card.
#pragma once

#include <cstddef>
#include <cstdint>

#include <cuda_runtime_api.h>

#include "kernels/runtime/expand.h"
#include "kernels/runtime/gather.h"

namespace pairbatch::cuda {

// As runtime/gather.h.
struct GatherOnCard {
  pb_gather step;
  const std::uint8_t* from;
  const std::uint32_t* indices;
  std::uint8_t* to;
  std::uint8_t* sealed;
};

// As runtime/expand.h.
struct ExpandOnCard {
  pb_expansion step;
  const std::uint8_t* messages;
  std::uint8_t* uniform;
};

// As Sort in devices/common/device.hpp.
struct SortOnCard {
  std::uint32_t count;
  std::uint32_t key_bytes;
  std::uint32_t classes;
  std::uint64_t number;
  const std::uint8_t* keys;
  std::uint32_t* numbers;
};

// Each throws Error.
void start(const GatherOnCard& gather, cudaStream_t stream);
void start(const ExpandOnCard& expansion, cudaStream_t stream);
void start(const SortOnCard& sort, cudaStream_t stream);

}  // namespace pairbatch::cuda
