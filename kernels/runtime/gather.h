// The step that moves rows between arrays on a device. It is the same for every field.
#ifndef PAIRBATCH_KERNELS_RUNTIME_GATHER_H
#define PAIRBATCH_KERNELS_RUNTIME_GATHER_H

#include "kernels/runtime/seal.h"

#define PB_ABSENT (~(pb_u64)0)
#define PB_NO_ROW (~(pb_u32)0)  // the index of a row of zeros

// Copies `width` bytes to each of `count` rows. Offsets and strides are in bytes.
typedef struct {
  pb_u64 count;
  pb_u64 width;
  pb_u64 from_offset;
  pb_u64 from_stride;
  pb_u64 first_index;  // absent if the rows are taken in order
  pb_u64 to_offset;
  pb_u64 to_stride;

  // The new seal is the sum of a fresh number and those of these seals that are not absent.
  pb_u64 number;
  pb_u64 from_seal;
  pb_u64 indices_seal;
  pb_u64 old_seal;  // of an earlier gather into the same array
  pb_u64 new_seal;
} pb_gather;

// Each thread copies one piece of a row, so that a warp's accesses are contiguous.
enum { PB_PIECE_BYTES = 8 };

PB_INLINE pb_u64 pb_pieces_in_a_row(pb_gather step) {
  return (step.width + PB_PIECE_BYTES - 1) / PB_PIECE_BYTES;
}

PB_INLINE pb_u64 pb_seal_at(PB_GLOBAL const pb_u8* array, pb_u64 offset) {
  pb_u64 seal = 0;
  if (offset == PB_ABSENT) return seal;
  for (int i = PB_SEAL_BYTES - 1; i >= 0; --i) seal = seal << 8 | array[offset + (pb_u64)i];
  return seal;
}

PB_INLINE void pb_put_seal(PB_GLOBAL pb_u8* at, pb_u64 seal) {
  for (int i = 0; i < PB_SEAL_BYTES; ++i) at[i] = (pb_u8)(seal >> 8 * i);
}

PB_INLINE void pb_seal_gather(pb_gather step, PB_GLOBAL const pb_u8* from,
                              PB_GLOBAL const pb_u32* indices, PB_GLOBAL pb_u8* sealed) {
  if (step.new_seal == PB_ABSENT) return;
  pb_put_seal(sealed + step.new_seal,
              step.number + pb_seal_at(from, step.from_seal) + pb_seal_at(sealed, step.old_seal) +
                  pb_seal_at((PB_GLOBAL const pb_u8*)indices, step.indices_seal));
}

// The seal is in `sealed`, which is `to` unless that is a caller's memory and has no room for one.
PB_INLINE void pb_gather_piece(pb_gather step, PB_GLOBAL const pb_u8* from,
                               PB_GLOBAL const pb_u32* indices, PB_GLOBAL pb_u8* to,
                               PB_GLOBAL pb_u8* sealed, pb_u64 piece) {
  const pb_u64 row = piece / pb_pieces_in_a_row(step);
  if (row >= step.count) return;
  const pb_u64 start = piece % pb_pieces_in_a_row(step) * PB_PIECE_BYTES;
  const pb_u64 rest = step.width - start;
  const pb_u64 index = step.first_index == PB_ABSENT ? row : indices[step.first_index + row];
  const bool has_row = index != PB_NO_ROW;
  PB_GLOBAL const pb_u8* source =
      from + step.from_offset + (has_row ? index : 0) * step.from_stride + start;
  PB_GLOBAL pb_u8* target = to + step.to_offset + row * step.to_stride + start;
  if (rest >= PB_PIECE_BYTES && ((size_t)source | (size_t)target) % PB_PIECE_BYTES == 0) {
    *(PB_GLOBAL pb_u64*)target = has_row ? *(PB_GLOBAL const pb_u64*)source : 0;
  } else {
    for (pb_u64 i = 0; i < rest && i < PB_PIECE_BYTES; ++i) target[i] = has_row ? source[i] : 0;
  }
  if (row + 1 == step.count && rest <= PB_PIECE_BYTES) pb_seal_gather(step, from, indices, sealed);
}

#if defined(__OPENCL_VERSION__)
__kernel void pb_gather_kernel(pb_gather step, __global const pb_u8* from,
                               __global const pb_u32* indices, __global pb_u8* to,
                               __global pb_u8* sealed) {
  pb_gather_piece(step, from, indices, to, sealed, get_global_id(0));
}
#endif

#endif
