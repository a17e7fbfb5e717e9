// A long run of squares as one linear map, for the clmul engine on CPUs.
//
// a^(2^k) is the sum of the images of the terms of a, which costs about as much as m/5 squares.
// Every image is read and masked, so no address depends on a.
#pragma once

#include "kernels/gf2m/clmul_field.hpp"

constexpr pb_u32 pb_shortest_matrix_run = PB_DEGREE / 5;

struct pb_matrix {
  pb_u64 image[PB_DEGREE][pb_element::limbs];  // of each power of x
};

PB_NOINLINE const pb_matrix* pb_new_matrix(pb_u32 squares) {
  pb_element image_of_x = pb_field::from_limb(pb_unit::Limb{} + 2);
  for (pb_u32 i = 0; i < squares; ++i) image_of_x = pb_field::square(image_of_x);
  auto* const matrix = new pb_matrix;
  pb_element power = pb_field::from_limb(pb_unit::Limb{} + 1);
  for (auto& image : matrix->image) {
    for (int i = 0; i < pb_element::limbs; ++i) image[i] = pb_unit::lane_of(power.limb[i], 0);
    power = pb_field::reduce(pb_field::multiply(power, image_of_x));
  }
  return matrix;
}

// Made on first use, and kept. The built-ins stand in for std::atomic, whose code the linker might
// share with a kernel for another instruction set.
PB_INLINE const pb_matrix& pb_matrix_of(pb_u32 squares) {
  static const pb_matrix* matrices[PB_DEGREE];
  const pb_matrix** const place = &matrices[squares % PB_DEGREE];
  const pb_matrix* known = __atomic_load_n(place, __ATOMIC_ACQUIRE);
  if (known != nullptr) return *known;
  const pb_matrix* const made = pb_new_matrix(squares);
  if (__atomic_compare_exchange_n(place, &known, made, false, __ATOMIC_ACQ_REL, __ATOMIC_ACQUIRE)) {
    return *made;
  }
  delete made;  // another thread was sooner
  return *known;
}

// The limbs from First up, as many at a time as fit in registers.
template <int First = 0>
PB_INLINE void pb_apply(const pb_matrix& matrix, const pb_element& a, pb_element& result) {
  constexpr int count = pb_element::limbs - First < 10 ? pb_element::limbs - First : 10;
  pb_unit::Limb sum[count] = {};
  for (int limb = 0; limb < pb_element::limbs; ++limb) {
    pb_unit::Limb bits = a.limb[limb];
    for (int term = 64 * limb; term < 64 * limb + 64 && term < PB_DEGREE; ++term, bits >>= 1) {
      const pb_unit::Limb mask = -(bits & 1);
      PB_UNROLL
      for (int i = 0; i < count; ++i) sum[i] ^= mask & matrix.image[term][First + i];
    }
  }
  PB_UNROLL
  for (int i = 0; i < count; ++i) result.limb[First + i] = sum[i];
  if constexpr (First + count < pb_element::limbs) pb_apply<First + count>(matrix, a, result);
}
