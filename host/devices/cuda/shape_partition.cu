// nvcc compiles this for the card. The tests compile it as C++, on Thrust's host back end.

#include <exception>
#include <string>

#include <pairbatch/error.hpp>
#include <thrust/copy.h>
#include <thrust/execution_policy.h>
#include <thrust/gather.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/transform_iterator.h>
#include <thrust/scatter.h>

#include "host/devices/cuda/shape_partition.hpp"

#if defined(__CUDACC__)
#define PB_ANYWHERE __host__ __device__
#else
#define PB_ANYWHERE
#endif

namespace pairbatch {
namespace {

auto in_order_with(cudaStream_t stream) {
#if defined(__CUDACC__)
  return thrust::cuda::par.on(stream);
#else
  cudaStreamSynchronize(stream);
  return thrust::host;
#endif
}

struct HasShape {
  const std::uint8_t* records;
  std::size_t width;
  pairing::Shape shape;

  PB_ANYWHERE bool operator()(std::uint32_t index) const {
    const std::uint8_t* record = records + index * width;
    return pairing::shape_of(record[0], record[width / 2]) == shape;
  }
};

// Where a byte of the sorted rows belongs among the caller's. A thread for each byte keeps a
// warp's accesses contiguous on both sides, although rows have odd widths.
struct OriginalByte {
  const std::uint32_t* order;
  std::size_t width;

  PB_ANYWHERE std::size_t operator()(std::size_t byte) const {
    return order[byte / width] * width + byte % width;
  }
};

auto original_bytes(const std::uint32_t* order, Rows rows) {
  return thrust::make_transform_iterator(thrust::counting_iterator<std::size_t>(0),
                                         OriginalByte{order, rows.width});
}

[[noreturn]] void fail(const std::exception& cause) {
  throw Error(ErrorCode::device_failed,
              std::string("CUDA could not sort a batch: ") + cause.what());
}

}  // namespace

std::array<std::size_t, pairing::shape_count> partition_by_shape(const std::uint8_t* records,
                                                                 Rows rows, std::uint8_t* sorted,
                                                                 std::uint32_t* order,
                                                                 cudaStream_t stream) try {
  std::array<std::size_t, pairing::shape_count> sizes{};
  const thrust::counting_iterator<std::uint32_t> indices(0);
  const auto count = static_cast<std::ptrdiff_t>(rows.count);
  std::uint32_t* next = order;
  for (std::size_t shape = 0; shape < sizes.size(); ++shape) {
    const HasShape has_shape{records, rows.width, static_cast<pairing::Shape>(shape)};
    const auto* const end =
        thrust::copy_if(in_order_with(stream), indices, indices + count, next, has_shape);
    sizes[shape] = static_cast<std::size_t>(end - next);
    next += sizes[shape];
  }
  const auto map = original_bytes(order, rows);
  thrust::gather(in_order_with(stream), map,
                 map + static_cast<std::ptrdiff_t>(rows.count * rows.width), records, sorted);
  return sizes;
} catch (const std::exception& cause) {
  fail(cause);
}

void scatter_back(const std::uint8_t* sorted, Rows rows, const std::uint32_t* order,
                  std::uint8_t* results, cudaStream_t stream) try {
  thrust::scatter(in_order_with(stream), sorted, sorted + rows.count * rows.width,
                  original_bytes(order, rows), results);
} catch (const std::exception& cause) {
  fail(cause);
}

}  // namespace pairbatch
