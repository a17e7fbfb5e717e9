// Big-endian integers at any alignment, taken 32 bits at a time. Chunk 0 is the lowest.
#ifndef PAIRBATCH_KERNELS_RUNTIME_BIG_ENDIAN_H
#define PAIRBATCH_KERNELS_RUNTIME_BIG_ENDIAN_H

#include "kernels/runtime/platform.h"

// A chunk of the integer in bytes[0, size), whose first byte is masked by top_bits.
PB_INLINE pb_u32 pb_load_chunk(PB_GLOBAL const pb_u8* bytes, int size, pb_u32 top_bits, int chunk) {
  const int end = size - 4 * chunk;
  if (end > 4) {
    PB_GLOBAL const pb_u8* at = bytes + end - 4;
    return (pb_u32)at[0] << 24 | (pb_u32)at[1] << 16 | (pb_u32)at[2] << 8 | at[3];
  }
  if (end <= 0) return 0;
  pb_u32 value = bytes[0] & top_bits;
  PB_KEEP_ROLLED
  for (int i = 1; i < end; ++i) value = value << 8 | bytes[i];
  return value;
}

// Stores as much of a chunk as lies inside bytes[0, size).
PB_INLINE void pb_store_chunk(PB_GLOBAL pb_u8* bytes, int size, int chunk, pb_u32 value) {
  const int end = size - 4 * chunk;
  if (end >= 4) {
    PB_GLOBAL pb_u8* at = bytes + end - 4;
    PB_UNROLL
    for (int i = 0; i < 4; ++i) at[i] = (pb_u8)(value >> (24 - 8 * i));
    return;
  }
  PB_KEEP_ROLLED
  for (int i = end - 1; i >= 0; --i, value >>= 8) bytes[i] = (pb_u8)value;
}

#endif
