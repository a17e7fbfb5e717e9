// A program that uses every instruction in every form.
#pragma once

#include "kernels/compiler/field.hpp"
#include "kernels/compiler/fq.hpp"

namespace pairbatch::testing {

// It reads three elements a, b and c. engines/field_test.cpp lists what it writes.
inline constexpr std::uint32_t exercise_outputs = 21;
program::Program exercise_program(const Field& field);

// A constant that it writes, with m random digits.
program::Polynomial exercise_constant(const Field& field);

// The low bits of b that one of its loops walks. Past 64, they cross into a second limb.
int exercise_exponent_bits(const Field& field);

// The field of the largest prime of so many bits, which leaves none to spare.
Field field_of_largest_prime(int bits);

}  // namespace pairbatch::testing
