// A long run of squares as one linear map, for the clmul engine on CPUs.
//
// a^(2^k) is the sum of the images of the digits of a. A digit has as many values as a vector has
// lanes, so one permutation picks each lane's image, and no address depends on a.
#pragma once

#include "kernels/gf2m/clmul_field.hpp"

constexpr int pb_digit_bits = __builtin_ctz(pb_unit::lanes);
constexpr int pb_digits_in_a_limb = (64 + pb_digit_bits - 1) / pb_digit_bits;

// About as many squares take as long as a matrix does. That of a large field misses the cache.
constexpr pb_u32 pb_shortest_matrix_run =
    PB_DEGREE / (pb_element::limbs > 8 ? 5 : 5 * pb_digit_bits);

// For each digit, the image of each of its values in the lane of that number.
struct pb_matrix {
  pb_element images[pb_element::limbs][pb_digits_in_a_limb];
};

PB_NOINLINE const pb_matrix* pb_new_matrix(pb_u32 squares) {
  pb_element image_of_x = pb_field::from_limb(pb_unit::Limb{} + 2);
  for (pb_u32 i = 0; i < squares; ++i) image_of_x = pb_field::square(image_of_x);
  auto* const matrix = new pb_matrix();
  pb_element power = pb_field::from_limb(pb_unit::Limb{} + 1);
  for (int term = 0; term < PB_DEGREE; ++term) {
    pb_element& images = matrix->images[term / 64][term % 64 / pb_digit_bits];
    for (int value = 0; value < pb_unit::lanes; ++value) {
      if ((value >> term % 64 % pb_digit_bits) % 2 == 0) continue;
      for (int i = 0; i < pb_element::limbs; ++i) images.limb[i][value] ^= power.limb[i][0];
    }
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
    for (int digit = 0;
         digit < pb_digits_in_a_limb && 64 * limb + digit * pb_digit_bits < PB_DEGREE;
         ++digit, bits >>= pb_digit_bits) {
      PB_UNROLL
      for (int i = 0; i < count; ++i)
        sum[i] ^= pb_unit::pick_lanes(matrix.images[limb][digit].limb[First + i], bits);
    }
  }
  PB_UNROLL
  for (int i = 0; i < count; ++i) result.limb[First + i] = sum[i];
  if constexpr (First + count < pb_element::limbs) pb_apply<First + count>(matrix, a, result);
}
