// Both rest on p(X) = E(X^2) + X O(X^2): the values a and b at x and -x give 2E = a + b and
// 2O = (a - b)/x at x^2. The halves are all taken at the end.
#include "host/protocols/kzg_polynomials.hpp"

#include "host/protocols/kzg_setup.hpp"
#include "host/support/digest.hpp"
#include "host/support/integers.hpp"

namespace pairbatch::kzg {
namespace {

std::size_t with_bits_reversed(std::size_t index, std::size_t count) {
  std::size_t reversed = 0;
  for (; count > 1; count /= 2, index /= 2) reversed = 2 * reversed + index % 2;
  return reversed;
}

struct Domain {
  Domain() : inverses(in_reversed_order(root(-2), blob_size / 2)) {
    for (const Factor& each : in_reversed_order(root(cell_size), cell_count))
      coset_powers.push_back(field.times(each, Scalar{1}));
    for (const Factor& inverse_shift : in_reversed_order(root(-1), cell_count)) {
      unshifts.push_back(field.power(cell_size, -1));
      while (unshifts.size() % cell_size != 0)
        unshifts.push_back(field.times(unshifts.back(), inverse_shift));
    }
  }

  // A power of the 8,192nd root of unity that the specification takes from the generator 7.
  [[nodiscard]] Factor root(long exponent) const {
    return field.power(7, (field.r - 1) / (2 * blob_size) * exponent);
  }

  [[nodiscard]] std::vector<Factor> in_reversed_order(const Factor& base, std::size_t count) const {
    std::vector<Factor> powers(count);
    Factor power = field.factor({1});
    for (std::size_t i = 0; i < count; ++i, power = field.times(power, base))
      powers[with_bits_reversed(i, count)] = power;
    return powers;
  }

  const ScalarField& field = ScalarField::of(the_curve());
  Factor inverse_of_blob_size = field.power(blob_size, -1);
  std::vector<Factor> inverses;  // of the x of each pair, in a domain of any size
  std::vector<Scalar> coset_powers;
  std::vector<Factor> unshifts;  // for each coset h and each i: 1/(64 h^i)
};

const Domain& domain() {
  static const Domain the_one;
  return the_one;
}

}  // namespace

Scalar challenge_for(View blob, View commitment) {
  const Digest digest =
      Hasher(Hash::sha_256)
          .of({bytes_of("FSBLOBVERIFY_V1_"), big_endian(blob_size, 16), blob, commitment});
  return domain().field.of(integer_of(digest));
}

// p(z) is the value of E + z O at z^2, and that has half the degree. No step divides.
Scalar value_of_blob(View blob, const Scalar& z) {
  const Domain& roots = domain();
  const ScalarField& field = roots.field;
  std::vector<Scalar> values(blob_size);
  for (std::size_t i = 0; i < blob_size; ++i)
    values[i] = ScalarField::read(blob.subspan(i * scalar_bytes));
  Factor place = field.factor(z);
  for (std::size_t half = blob_size / 2; half > 0; half /= 2, place = field.times(place, place)) {
    for (std::size_t i = 0; i < half; ++i) {
      const Scalar odd =
          field.times(roots.inverses[i], field.subtract(values[2 * i], values[2 * i + 1]));
      values[i] = field.add(field.add(values[2 * i], values[2 * i + 1]), field.times(place, odd));
    }
  }
  return field.times(roots.inverse_of_blob_size, values.front());
}

void interpolate(Cell& cell, std::size_t index) {
  const Domain& roots = domain();
  const ScalarField& field = roots.field;
  for (std::size_t gap = 1; gap < cell_size; gap *= 2) {
    for (std::size_t pair = 0; pair < cell_size / (2 * gap); ++pair) {
      for (std::size_t i = 2 * gap * pair; i < 2 * gap * pair + gap; ++i) {
        const Scalar difference = field.subtract(cell[i], cell[i + gap]);
        cell[i] = field.add(cell[i], cell[i + gap]);
        cell[i + gap] = pair == 0 ? difference : field.times(roots.inverses[pair], difference);
      }
    }
  }
  for (std::size_t i = 0; i < cell_size; ++i)
    cell[i] = field.times(roots.unshifts[index * cell_size + i], cell[i]);
}

const Scalar& power_on_coset(std::size_t index) { return domain().coset_powers.at(index); }

}  // namespace pairbatch::kzg
