// nvcc compiles this for the card. The tests compile it as C++, on Thrust's host back end.

#if defined(__CUDACC__)
#define PB_CUDA
#endif

#include <exception>
#include <string>

#include <pairbatch/error.hpp>
#include <thrust/binary_search.h>
#include <thrust/execution_policy.h>
#include <thrust/for_each.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/sort.h>

#include "host/devices/cuda/thrust_steps.hpp"

namespace pairbatch::cuda {
namespace {

auto in_order_with(cudaStream_t stream) {
#if defined(__CUDACC__)
  return thrust::cuda::par_nosync.on(stream);
#else
  cudaStreamSynchronize(stream);
  return thrust::host;
#endif
}

template <class Work>
void for_each_below(pb_u64 count, const Work& work, cudaStream_t stream) {
  thrust::for_each_n(in_order_with(stream), thrust::counting_iterator<pb_u64>(0), count, work);
}

struct CopyPiece : GatherOnCard {
  PB_METHOD void operator()(pb_u64 piece) const {
    pb_gather_piece(step, from, indices, to, sealed, piece);
  }
};

struct ExpandRow : ExpandOnCard {
  PB_METHOD void operator()(pb_u64 row) const { pb_expand_row(&step, messages, uniform, row); }
};

// The keys are sorted where the places will be.
struct NumberRow : SortOnCard {
  PB_METHOD void operator()(pb_u64 row) const {
    std::uint32_t key = 0;
    for (std::uint32_t i = 0; i < key_bytes; ++i) key = key << 8 | keys[row * key_bytes + i];
    numbers[row] = static_cast<std::uint32_t>(row);
    numbers[count + row] = key;
  }
};

struct NotePlace : SortOnCard {
  PB_METHOD void operator()(pb_u64 place) const {
    numbers[count + numbers[place]] = static_cast<std::uint32_t>(place);
    if (place + 1 < count) return;
    pb_put_seal(reinterpret_cast<pb_u8*>(numbers + 2 * pb_u64{count} + classes),
                number + pb_seal_at(keys, pb_u64{count} * key_bytes));
  }
};

[[noreturn]] void fail(const char* doing, const std::exception& cause) {
  throw Error(ErrorCode::device_failed,
              std::string("CUDA could not ") + doing + ": " + cause.what());
}

}  // namespace

// Thrust would take an old error, which was dealt with, for its own. So each clears that first.
void start(const GatherOnCard& gather, cudaStream_t stream) try {
  cudaGetLastError();
  const pb_u64 pieces_in_a_row = (gather.step.width + PB_PIECE_BYTES - 1) / PB_PIECE_BYTES;
  for_each_below(gather.step.count * pieces_in_a_row, CopyPiece{gather}, stream);
} catch (const std::exception& cause) {
  fail("gather rows", cause);
}

void start(const ExpandOnCard& expansion, cudaStream_t stream) try {
  cudaGetLastError();
  for_each_below(expansion.step.count, ExpandRow{expansion}, stream);
} catch (const std::exception& cause) {
  fail("expand messages", cause);
}

void start(const SortOnCard& sort, cudaStream_t stream) try {
  cudaGetLastError();
  std::uint32_t* const keys = sort.numbers + sort.count;
  std::uint32_t* const starts = keys + sort.count;
  const thrust::counting_iterator<std::uint32_t> classes(0);
  for_each_below(sort.count, NumberRow{sort}, stream);
  thrust::stable_sort_by_key(in_order_with(stream), keys, starts, sort.numbers);
  thrust::lower_bound(in_order_with(stream), keys, starts, classes, classes + sort.classes, starts);
  for_each_below(sort.count, NotePlace{sort}, stream);
} catch (const std::exception& cause) {
  fail("sort a batch", cause);
}

}  // namespace pairbatch::cuda
