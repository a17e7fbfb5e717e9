#include "kernels/signature/prime_stages.hpp"

#include <algorithm>
#include <array>

#include "kernels/pairing/sextic/ate.hpp"
#include "kernels/pairing/sextic/compression.hpp"
#include "kernels/pairing/sextic/map_to_curve.hpp"
#include "kernels/signature/prime_records.hpp"

namespace pairbatch::signature {
namespace {

using namespace pairing::prime;
using pairing::Curve;
using program::Counter;

// Of either curve's r.
constexpr std::uint32_t scalar_bytes = 32;

// RFC 9380's L: 128 bits more than p has, so that the remainder is as good as uniform.
std::uint32_t uniform_bytes(const Curve& curve) { return curve.field.bytes() + 16; }

template <class F>
void put_validated(Cursor& cursor, const Group<F>& group, const ReadPoint<F>& read) {
  cursor.put_byte(program::first_failure<Fault>(
      {{read.is_well_formed, Fault::malformed},
       {read.is_in_field, Fault::outside_field},
       {read.is_on_curve, Fault::off_curve},
       {read.is_identity | group.is_in_subgroup(read.point), Fault::outside_subgroup}}));
  cursor.put_point(read.point, read.is_identity);
}

template <class F>
F take_uniform(Cursor& cursor, const Curve& curve) {
  const std::uint32_t half = uniform_bytes(curve) / 2;
  const Fq shift = Constant{mpz_class(1) << mp_bitcnt_t{8} * half}.as<Fq>();
  F element;
  program::for_each_part(element, [&](Fq& part) {
    const Fq high = cursor.take_integer(half);
    part = high * shift + cursor.take_integer(half);
  });
  return element;
}

// A weight is written in radix 4 over Z[l], where [l] is the rotation and l^2 + l + 1 = 0. Its
// digits are the twelve units modulo 4: plus or minus l^k or l^k (1 - l). So different strings are
// different elements, and none is 0. Their norms and those of their differences are far below r, so
// the same holds modulo r. As 12^18 > 2^64, that takes 18 additions where a plain integer takes 64.
constexpr std::uint32_t weight_digits = 18;
constexpr std::uint32_t recoded_weight_bytes = weight_digits / 2;

// A digit is four bits: its sign, whether it has the factor 1 - l, and k.
void recode_weight(std::span<const std::uint8_t> integer, std::span<std::uint8_t> digits) {
  std::uint64_t rest = 0;
  for (const std::uint8_t byte : integer) rest = rest << 8 | byte;
  for (std::uint32_t i = 0; i < weight_digits; ++i, rest /= 12) {
    digits[i / 2] |= static_cast<std::uint8_t>(rest % 12 << 4 * (i % 2));
  }
}

template <class F>
Point<F> weighed_sum(const Group<F>& group, Cursor& cursor, std::uint32_t count) {
  cursor.skip(count * recoded_weight_bytes);
  std::vector<std::array<Point<F>, 2>> tables(count);
  for (auto& [p, times_1_minus_l] : tables) {
    p = cursor.take_point<F>();
    times_1_minus_l = group.add(p, group.negative(group.rotated(p)));
  }
  Point<F> sum;
  program::repeat(weight_digits, std::tie(sum), [&](Counter i) {
    sum = group.shifted(sum, 2);
    std::uint32_t offset = 0;
    const auto bit = [&](std::uint32_t which) {
      return i.bit_in_record(offset, recoded_weight_bytes, which, 4);
    };
    const Fq beta = group.beta();
    for (const auto& [p, times_1_minus_l] : tables) {
      const Point<F> entry = select(bit(1), times_1_minus_l, p);
      const Fq turn = select(bit(3), square(beta), select(bit(2), beta, Fq(1)));
      sum = group.add(sum, {entry.x * turn, select(bit(0), -entry.y, entry.y), entry.z});
      offset += recoded_weight_bytes;
    }
  });
  return sum;
}

template <class F>
Point<F> multiplied(const Group<F>& group, const Point<F>& p) {
  const Point<F> doubled = group.twice(p);
  const Point<F> tripled = group.add(doubled, p);
  Point<F> sum;
  program::repeat(4 * scalar_bytes, std::tie(sum), [&](Counter i) {
    const auto bit = [&](std::uint32_t which) {
      return i.bit_in_record(0, scalar_bytes, which, 2);
    };
    const Mask is_odd = bit(0);
    const Point<F> digit =
        select(bit(1), select(is_odd, tripled, doubled), select(is_odd, p, Point<F>()));
    sum = group.add(group.shifted(sum, 2), digit);
  });
  return sum;
}

Fp12 miller_product(const Parameters& parameters, Cursor& cursor, std::size_t count) {
  std::vector<Pair> pairs(count);
  for (Pair& pair : pairs) pair = {cursor.take_point<Fq>(), cursor.take_point<Fp2>()};
  return optimal_ate(parameters, pairs).f;
}

template <class F>
void run(const Curve& curve, Stage stage) {
  const Parameters parameters(curve);
  const Group<F> group(parameters);
  Cursor cursor(curve.field);
  switch (stage) {
    case Stage::decode:
      return put_validated(cursor, group, decompress(curve, group));
    case Stage::validate:
      return put_validated(cursor, group, read_raw_point(curve, group, 0));
    case Stage::encode:
      return compress(curve, cursor.take_point<F>());
    case Stage::to_raw:
      return write_raw_point(curve, cursor.take_point<F>());
    case Stage::hash: {
      const F first = take_uniform<F>(cursor, curve);
      cursor.put_byte(0);
      return cursor.put_point(hash_to_curve(group, first, take_uniform<F>(cursor, curve)));
    }
    case Stage::weigh:
      return cursor.put_point(weighed_sum(group, cursor, 1));
    case Stage::weigh_4:
      return cursor.put_point(weighed_sum(group, cursor, fan));
    case Stage::multiply:
      cursor.skip(scalar_bytes);
      return cursor.put_point(multiplied(group, cursor.take_point<F>()));
    case Stage::sum: {
      Point<F> sum = cursor.take_point<F>();
      for (std::uint32_t i = 1; i < fan; ++i) sum = group.add(sum, cursor.take_point<F>());
      return cursor.put_point(sum);
    }
    case Stage::product: {
      Fp12 product = cursor.take_value();
      for (std::uint32_t i = 1; i < fan; ++i) {
        product = parameters.tower.product(product, cursor.take_value());
      }
      return cursor.put_value(product);
    }
    case Stage::is_one:
      return cursor.put_byte(final_exponentiation_is_one(parameters, cursor.take_value()).bit);
    case Stage::miller_1:
    case Stage::miller_2:
    case Stage::miller_4:
      return cursor.put_value(miller_product(parameters, cursor, pairs_in(stage)));
  }
}

class PrimeStages final : public Stages {
 public:
  explicit PrimeStages(Curve curve) : curve_(std::move(curve)) {}

  [[nodiscard]] Widths widths(Side side) const override {
    const std::uint32_t degree = side == Side::p ? G1::degree : G2::degree;
    const std::uint32_t coordinate = degree * curve_.field.bytes();
    return {.compressed = coordinate,
            .point = 1 + 3 * coordinate,
            .hashed = 2 * degree * uniform_bytes(curve_),
            .weight = recoded_weight_bytes,
            .scalar = scalar_bytes};
  }

  [[nodiscard]] program::Program program_for(Step step) const override {
    const auto [record_bytes, result_bytes] = sizes_of(step);
    return program::trace(curve_.field, record_bytes, result_bytes,
                          [&] { (step.side == Side::p ? run<Fq> : run<Fp2>)(curve_, step.stage); });
  }

  void recode(std::span<const std::uint8_t> integer,
              std::span<std::uint8_t> weight_or_scalar) const override {
    std::ranges::fill(weight_or_scalar, 0);
    if (weight_or_scalar.size() != scalar_bytes) return recode_weight(integer, weight_or_scalar);
    std::ranges::copy(integer, weight_or_scalar.last(integer.size()).begin());
  }

 private:
  [[nodiscard]] std::pair<std::uint32_t, std::uint32_t> sizes_of(Step step) const {
    const auto [compressed, point, hashed, weight, scalar] = widths(step.side);
    const std::uint32_t value = curve_.result_bytes();
    switch (step.stage) {
      case Stage::decode:
        return {compressed, 1 + point};
      case Stage::validate:
        return {curve_.element_bytes(), 1 + point};
      case Stage::encode:
        return {point, compressed + 1};
      case Stage::to_raw:
        return {point, curve_.element_bytes()};
      case Stage::hash:
        return {hashed, 1 + point};
      case Stage::weigh:
        return {weight + point, point};
      case Stage::weigh_4:
        return {fan * (weight + point), point};
      case Stage::multiply:
        return {scalar + point, point};
      case Stage::sum:
        return {fan * point, point};
      case Stage::product:
        return {fan * value, value};
      case Stage::is_one:
        return {value, 1};
      default:
        return {pairs_in(step.stage) * (widths(Side::p).point + widths(Side::q).point), value};
    }
  }

  Curve curve_;
};

}  // namespace

std::unique_ptr<Stages> prime_stages(const Curve& curve) {
  return std::make_unique<PrimeStages>(curve);
}

}  // namespace pairbatch::signature
