#include "tests/support/exercise.hpp"

#include <gmpxx.h>

#include <algorithm>
#include <random>

namespace pairbatch::testing {
namespace {

using program::Counter;
using program::Fq;

Fq cube_plus(const Fq& x, const Fq& y) { return square(x) * x + y; }

Fq twice_over(const Fq& x, const Fq& y) {
  Fq value = x;
  program::repeat(2, std::tie(value), [&] { value = program::call(cube_plus, value, y); });
  return value;
}

}  // namespace

program::Polynomial exercise_constant(const Field& field) {
  std::mt19937 random(1);  // the generator and the test must agree
  program::Polynomial words((field.bytes() + 3) / 4);
  for (int i = 0; i < field.degree(); ++i) {
    const auto bit = static_cast<std::size_t>(i) * static_cast<std::size_t>(field.digit_bits());
    const auto digit =
        static_cast<std::uint32_t>(random()) % static_cast<std::uint32_t>(field.characteristic());
    words[bit / 32] |= digit << bit % 32;
  }
  return words;
}

// Ternary roots are slow to judge, and there is no limb whose edge the loop should cross.
int exercise_exponent_bits(const Field& field) {
  return std::min(field.degree(), field.characteristic() == 2 ? 67 : 5);
}

program::Program exercise_program(const Field& field) {
  const std::uint32_t width = field.bytes();
  program::Program traced = program::trace(field, 3 * width, exercise_outputs * width, [&] {
    std::uint32_t written = 0;
    const auto put = [&](Fq value) { program::write(width * written++, width, value); };
    const Fq a = program::read(0, width);
    const Fq b = program::read(width, width);
    const Fq c = program::read(2 * width, width);
    put(a + b + c + 1);
    put(a * b);
    put(a * c + b * c + square(b) * a + c + 1);
    put(-a - b + c - 1);
    put(b - (a + 1) * (b + c) - c * (a + b) + (a - c) * (a + c + 1));
    put(2 * a - 3 * b * c + 2 * (a + b) * (a - c) - 2);
    put(-square(c));
    put(frobenius(a, 1));
    put(frobenius(b, 5));
    put(root(a));
    put(frobenius(b, -3));
    put(is_zero(a).bit);
    put(select(is_zero(a + 1) | is_zero(b), b, c));
    put(program::read(width - 1, 1, 0x5a));
    put(program::constant(exercise_constant(field)));

    Fq horner = 0;
    program::repeat(3, std::tie(horner), [&] { horner = horner * a + program::constant({0x14}); });
    put(horner);

    Fq gathered = 0;
    program::repeat(exercise_exponent_bits(field), std::tie(gathered),
                    [&](Counter i) { gathered = root(gathered) + select(i.bit_of(b), a, c); });
    put(gathered);

    Fq x = a;
    Fq y = b;
    Fq z = c;
    program::repeat(2, std::tie(x, y, z), [&] {
      program::repeat(2, std::tie(x, y, z), [&] { std::tie(x, y, z) = std::tuple(y, z, x); });
      z = z * y + x * a;
    });
    for (const Fq value : {x, y, z}) put(value);
    put(program::call(twice_over, a, b));
  });
  traced.fits_in_registers = field.characteristic() == 2 && field.degree() <= 307;
  return traced;
}

Field field_of_largest_prime(int bits) {
  mpz_class p = (mpz_class(1) << static_cast<mp_bitcnt_t>(bits)) - 1;
  while (mpz_probab_prime_p(p.get_mpz_t(), 1) == 0) p -= 2;
  return Field::prime(p.get_str());
}

}  // namespace pairbatch::testing
