// Sorting records by shape and putting their results back, in a CUDA card's own memory.
// Every address is on the card, and each call returns once its work is done.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include <cuda_runtime_api.h>

#include "kernels/curves/shape.hpp"

namespace pairbatch {

struct Rows {
  std::size_t count;
  std::size_t width;  // in bytes
};

// Copies the records to `sorted`, dd first and otherwise in order, and writes each one's old index
// to `order`. Returns how many there are of each shape.
std::array<std::size_t, pairing::shape_count> partition_by_shape(const std::uint8_t* records,
                                                                 Rows rows, std::uint8_t* sorted,
                                                                 std::uint32_t* order,
                                                                 cudaStream_t stream);

// Undoes that order.
void scatter_back(const std::uint8_t* sorted, Rows rows, const std::uint32_t* order,
                  std::uint8_t* results, cudaStream_t stream);

}  // namespace pairbatch
