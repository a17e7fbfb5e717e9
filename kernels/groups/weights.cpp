// On a sextic curve, a weight is written in radix 4 over Z[l], where [l] is the rotation and
// l^2 + l + 1 = 0. Its digits are the twelve units modulo 4: plus or minus l^k or l^k (1 - l). So
// different strings are different elements, and none is 0. Their norms and those of their
// differences are far below r, so the same holds modulo r. As 12^18 > 2^64, that takes 18 additions
// where a plain integer takes 64.
//
// In small characteristic, the number w stands for 2^64 + w, which is below r on any curve but a
// toy.
#include "kernels/groups/weights.hpp"

#include <algorithm>
#include <array>

#include "kernels/groups/scalar_multiplication.hpp"
#include "kernels/pairing/sextic/group.hpp"

namespace pairbatch::groups {
namespace {

// A digit is four bits: its sign, whether it has the factor 1 - l, and k.
constexpr std::uint32_t unit_bytes = weight_places / 2;

template <class F>
Member sum_by_units(const pairing::Curve& curve, const std::vector<std::uint32_t>& offsets,
                    const std::vector<Member>& members) {
  using Point = pairing::prime::Point<F>;
  const pairing::prime::Parameters parameters(curve);
  const pairing::prime::Group<F> group(parameters);
  std::vector<std::array<Point, 2>> tables;
  for (const Member& member : members) {
    const auto p = program::from_parts<Point>(member);
    tables.push_back({p, group.add(p, group.negative(group.rotated(p)))});
  }
  Point sum;
  program::repeat(weight_places, std::tie(sum), [&](program::Counter digit) {
    sum = group.shifted(sum, 2);
    const Fq beta = group.beta();
    for (std::size_t i = 0; i < tables.size(); ++i) {
      const auto bit = [&](std::uint32_t which) {
        return digit.bit_in_record(offsets[i], unit_bytes, which, 4);
      };
      const Point entry = select(bit(1), tables[i][1], tables[i][0]);
      const Fq turn = select(bit(3), square(beta), select(bit(2), beta, Fq(1)));
      sum = group.add(sum, {entry.x * turn, select(bit(0), -entry.y, entry.y), entry.z});
    }
  });
  return program::parts_of(sum);
}

}  // namespace

// A recoding keeps a scalar that is below half of its modulus as it is.
Weights::Weights(const Description& group) : group_(group) {
  if (group.curve.field.is_prime()) return;
  Decomposition whole = group.decomposition();
  whole.parts = 1;
  recoding_.emplace(Description{group.curve, group.kind, mpz_class(4) << 64}, whole);
}

std::uint32_t Weights::bytes() const {
  return padded(group_.curve.field, recoding_ ? recoding_->bytes() : unit_bytes);
}

void Weights::lay_out(WeightNumber weight, std::span<std::uint8_t> digits) const {
  if (recoding_) {
    std::array<std::uint8_t, 1 + sizeof(weight)> integer = {1};
    for (std::size_t i = sizeof(weight); i > 0; --i, weight >>= 8)
      integer.at(i) = static_cast<std::uint8_t>(weight);
    return recoding_->lay_out(integer, digits);
  }
  constexpr WeightNumber two_places = WeightNumber{weight_radix} * weight_radix;
  std::ranges::fill(digits, 0);
  for (std::uint32_t i = unit_bytes; i-- > 0; weight /= two_places) {
    const auto two_digits = static_cast<std::uint32_t>(weight % two_places);
    digits[i] =
        static_cast<std::uint8_t>(two_digits / weight_radix << 4 | two_digits % weight_radix);
  }
}

Member Weights::sum_of_place(const GroupOperations& operations, program::Cursor& cursor) {
  std::vector<Member> differences;  // for each k, without the factor 1 - l and then with it
  while (differences.size() < weight_radix / 2) {
    const Member positive = operations.load(cursor);
    differences.push_back(operations.add(positive, operations.negative(operations.load(cursor))));
  }
  const auto over_k = [&](std::size_t first) {
    const Member upper =
        operations.add(differences[first + 2], operations.rotated(differences[first + 4]));
    return operations.add(differences[first], operations.rotated(upper));
  };
  const Member with_factor = over_k(1);
  return operations.add(operations.add(over_k(0), with_factor),
                        operations.negative(operations.rotated(with_factor)));
}

std::array<std::int64_t, 2> Weights::coefficients_of(WeightNumber weight) {
  std::array<std::int64_t, 2> total = {};
  for (std::uint32_t place = 0; place < weight_places; ++place, weight /= weight_radix) {
    const WeightNumber digit = weight % weight_radix;
    std::array<std::int64_t, 2> unit = {1, (digit & 2) != 0 ? -1 : 0};
    for (WeightNumber k = 0; k < digit / 4; ++k) unit = {-unit[1], unit[0] - unit[1]};
    const std::int64_t size = ((digit & 1) != 0 ? -1 : 1) * (std::int64_t{1} << 2 * place);
    total = {total[0] + size * unit[0], total[1] + size * unit[1]};
  }
  return total;
}

Member Weights::weighted_sum(const GroupOperations& operations, program::Cursor& cursor,
                             std::size_t count) const {
  std::vector<std::uint32_t> offsets;
  std::vector<Member> members;
  while (members.size() < count) {
    offsets.push_back(cursor.take(bytes()));
    members.push_back(operations.load(cursor));
  }
  if (recoding_) return scalar_multiple(operations, *recoding_, offsets.front(), members.front());
  return (group_.kind == Kind::g1
              ? sum_by_units<Fq>
              : sum_by_units<pairing::prime::Fp2>)(group_.curve, offsets, members);
}

}  // namespace pairbatch::groups
