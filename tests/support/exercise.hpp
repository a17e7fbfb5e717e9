// A program that uses every instruction in every form.
#pragma once

#include "kernels/gf2m/field.hpp"
#include "kernels/program/fq.hpp"

namespace pairbatch::testing {

// It reads three elements a, b and c. engines/field_test.cpp lists what it writes.
inline constexpr std::uint32_t exercise_outputs = 17;
program::Program exercise_program(const gf2m::BinaryField& field);

// The constants of its Horner loop, of up to m bits each.
std::vector<program::Polynomial> exercise_constants(const gf2m::BinaryField& field);

// The low bits of b that one of its loops walks. Past 64, they cross into a second limb.
int exercise_exponent_bits(const gf2m::BinaryField& field);

}  // namespace pairbatch::testing
