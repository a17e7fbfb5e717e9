// The field that a clmul kernel is compiled for, PB_DEGREE and PB_TAPS, on this device's unit.
// PB_ROOT_TERMS lists the exponents in the square root of x.
#pragma once

#include "kernels/gf2m/packed_field.hpp"
#include "kernels/runtime/big_endian.h"

#if defined(PB_CUDA)
#include "kernels/gf2m/clmul_cuda.hpp"
#else
#include "kernels/gf2m/clmul_x86.hpp"
#endif

using pb_unit = pairbatch::gf2m::ClmulUnit;
using pb_field = pairbatch::gf2m::PackedField<pb_unit, PB_DEGREE, PB_TAPS>;
using pb_element = pb_field::Element;

PB_INLINE pb_u64 pb_load_limb(const pb_u8* bytes, int size, pb_u32 top_bits, int limb) {
  return pb_u64{pb_load_chunk(bytes, size, top_bits, 2 * limb + 1)} << 32 |
         pb_load_chunk(bytes, size, top_bits, 2 * limb);
}

PB_INLINE void pb_store_limb(pb_u8* bytes, int size, int limb, pb_u64 value) {
  pb_store_chunk(bytes, size, 2 * limb, pb_u32(value));
  pb_store_chunk(bytes, size, 2 * limb + 1, pb_u32(value >> 32));
}
