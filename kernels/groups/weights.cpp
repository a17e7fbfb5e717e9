// On a sextic curve, a weight is written in radix 4 over Z[l], where [l] is the rotation and
// l^2 + l + 1 = 0. Its digits are the twelve units modulo 4: plus or minus l^k or l^k (1 - l). So
// different strings are different elements, and none is 0. Their norms and those of their
// differences are far below r, so the same holds modulo r. As 12^18 > 2^64, that takes 18 additions
// where a plain integer takes 64.
//
// In small characteristic, the bytes w stand for 2^64 + w, which is below r on any curve but a toy.
#include "kernels/groups/weights.hpp"

#include <algorithm>
#include <array>

#include "kernels/groups/scalar_multiplication.hpp"
#include "kernels/pairing/sextic/group.hpp"

namespace pairbatch::groups {
namespace {

// A digit is four bits: its sign, whether it has the factor 1 - l, and k.
constexpr std::uint32_t unit_digits = 18;
constexpr std::uint32_t unit_bytes = unit_digits / 2;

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
  program::repeat(unit_digits, std::tie(sum), [&](program::Counter digit) {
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
  recoding_.emplace(Description{group.curve, group.kind, mpz_class(4) << 8 * weight_bytes}, whole);
}

std::uint32_t Weights::bytes() const {
  return padded(group_.curve.field, recoding_ ? recoding_->bytes() : unit_bytes);
}

void Weights::lay_out(std::span<const std::uint8_t> weight, std::span<std::uint8_t> digits) const {
  if (recoding_) {
    std::array<std::uint8_t, 1 + weight_bytes> integer = {1};
    std::ranges::copy(weight, integer.begin() + 1);
    return recoding_->lay_out(integer, digits);
  }
  std::uint64_t rest = 0;
  for (const std::uint8_t byte : weight) rest = rest << 8 | byte;
  std::ranges::fill(digits, 0);
  for (std::uint32_t i = 0; i < unit_bytes; ++i, rest /= 144) {
    const auto two_digits = static_cast<std::uint32_t>(rest % 144);
    digits[i] = static_cast<std::uint8_t>(two_digits / 12 << 4 | two_digits % 12);
  }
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
