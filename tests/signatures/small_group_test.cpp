// The group laws, scalar multiplication and products of values in small characteristic.

#include <NTL/GF2EXFactoring.h>

#include "kernels/pairing/programs.hpp"
#include "tests/signatures/small_fixture.hpp"

namespace pairbatch::testing::small {
namespace {

using reference::Binary;
using reference::Divisor;
using reference::Ternary;

// Three points on one line.
std::vector<Divisor<Ternary>> collinear_points(Judge<Ternary>& judge) {
  const auto p = judge.random_point();
  const auto q = judge.random_point();
  return {p, q, judge.negative(judge.add(p, q))};
}

std::vector<Divisor<Binary>> collinear_points(Judge<Binary>& judge) {
  while (true) {
    const auto p = judge.random_point();
    const auto q = judge.random_point();
    const auto sum = judge.add(p, q);
    if (deg(sum.u) == 1) return {p, q, judge.negative(sum)};
    const auto factors = CanZass((judge.f() + sqr(sum.v) + sum.v) / sum.u);
    for (const auto& factor : factors) {
      if (deg(factor.a) == 1) return {p, q, {factor.a, sum.v % factor.a}};
    }
  }
}

// Pairs of these share or cancel either point or both, have double roots, and lie on one line.
// The random elements add divisors whose points are conjugate.
template <class F>
std::vector<Divisor<F>> related_elements(Judge<F>& judge) {
  std::vector<Divisor<F>> points = {{}, judge.random_point()};
  for (const auto& point : collinear_points(judge)) {
    points.insert(points.end(), {point, judge.negative(point)});
  }
  std::vector<Divisor<F>> elements;
  for (std::size_t i = 0; i < points.size(); ++i) {
    for (std::size_t j = 0; j <= i; ++j) elements.push_back(judge.add(points[i], points[j]));
  }
  for (int i = 0; i < 6; ++i) {
    const auto element = judge.random_element();
    elements.insert(elements.end(), {element, judge.negative(element)});
  }
  return elements;
}

Bytes big_endian(const mpz_class& integer, std::size_t least_bytes = 0) {
  const std::size_t used = integer == 0 ? 0 : mpz_sizeinbase(integer.get_mpz_t(), 256);
  Bytes bytes(std::max(used, least_bytes));
  if (used > 0) mpz_export(&bytes[bytes.size() - used], nullptr, 1, 1, 0, 0, integer.get_mpz_t());
  return bytes;
}

class SmallGroup : public SmallStagesTest {
 protected:
  // Over bytes that are not blank, all of which it must fill.
  [[nodiscard]] Bytes spread(const Bytes& integer, std::size_t width) const {
    Bytes bytes(width, 0xff);
    stages_->recode(integer, bytes);
    return bytes;
  }
};

// Adding b - a to a makes each special element a result as well as an operand.
TEST_P(SmallGroup, SumsHoldInEveryExceptionalCase) {
  with_judge([&](auto& judge) {
    const Bytes zero = judge.raw({});
    const auto elements = related_elements(judge);
    std::vector<Trial> trials;
    for (const auto& a : elements) {
      for (const auto& b : elements) {
        const Bytes both = joined({judge.raw(a), judge.raw(b)});
        const auto sum = judge.add(a, b);
        const Bytes difference = judge.raw(judge.add(b, judge.negative(a)));
        trials.push_back({joined({both, zero, zero}), judge.raw(sum)});
        trials.push_back({joined({zero, judge.raw(a), zero, difference}), judge.raw(b)});
        // In genus 1, these meet an equal or an opposite point under another denominator.
        trials.push_back({joined({both, judge.raw(sum), zero}), judge.raw(judge.add(sum, sum))});
        trials.push_back({joined({both, judge.raw(judge.negative(sum)), difference}), difference});
      }
    }
    expect(Stage::sum, trials);
  });
}

TEST_P(SmallGroup, MultiplesHoldForScalarsAtEveryEdge) {
  with_judge([&](auto& judge) {
    const mpz_class& order = facts_.order;
    gmp_randclass random(gmp_randinit_mt);
    std::vector<mpz_class> scalars = {facts_.r - 1, facts_.r % order, order - 1};
    for (int i = 0; i < (curve_.is_toy() ? 100 : 1); ++i) {
      scalars.emplace_back(random.get_z_range(order));
    }
    for (const int small : {0, 1, 2, 3, 4, 5, 7, 8, 9, 36, 37, 40, 41, 63, 80}) {
      scalars.emplace_back(small);
    }
    const auto of_small_order = judge.times(facts_.r, judge.random_element());
    std::vector<Trial> trials;
    for (const auto& base : {judge.random_point(), judge.random_element(), of_small_order, {}}) {
      for (const mpz_class& scalar : scalars) {
        const std::size_t padded = trials.size() % 2 * big_endian(order).size();
        trials.push_back(
            {joined({spread(big_endian(scalar, padded), widths_.scalar), judge.raw(base)}),
             judge.raw(judge.times(scalar, base))});
      }
    }
    expect(Stage::multiply, trials);
  });
}

TEST_P(SmallGroup, AWeightIsItsBytesPlusAPowerOfTheRadix) {
  with_judge([&](auto& judge) {
    const bool is_ternary = curve_.field.characteristic() == 3;
    mpz_class least;
    mpz_ui_pow_ui(least.get_mpz_t(), is_ternary ? 9 : 8, is_ternary ? 21 : 22);
    const mpz_class most_bytes = (mpz_class(1) << 64) - 1;
    EXPECT_TRUE(curve_.is_toy() || least + most_bytes < facts_.r);

    std::vector<Trial> trials;
    for (const auto& base : {judge.random_point(), judge.random_element(), {}}) {
      for (const mpz_class& w :
           {mpz_class(0), mpz_class(1), mpz_class(0x9e3779b97f4a7c15), most_bytes}) {
        const Bytes weight = spread(big_endian(w, signature::weight_bytes), widths_.weight);
        trials.push_back(
            {joined({weight, judge.raw(base)}), judge.raw(judge.times(least + w, base))});
      }
    }
    expect(Stage::weigh, trials);
  });
}

TEST_P(SmallGroup, TheProductOfPairingsIsThePairingOfTheSum) {
  with_judge([&](auto& judge) {
    const Bytes q = judge.raw(judge.random_element());
    std::vector<Bytes> pairs;
    typename std::remove_reference_t<decltype(judge)>::Divisor sum;
    for (std::uint32_t i = 0; i < signature::fan; ++i) {
      const auto p = judge.random_element();
      pairs.push_back(joined({judge.raw(p), q}));
      sum = judge.add(sum, p);
    }
    pairs.push_back(joined({judge.raw(sum), q}));
    const std::vector<Bytes> values =
        run(pairing_program(curve_, curve_.pairings().front(), curve_.shapes().back()), pairs);
    ASSERT_NE(values[0], values[4]);
    expect(Stage::product, {{joined({values[0], values[1], values[2], values[3]}), values[4]}});
  });
}

TEST_P(SmallGroup, OnlyOneIsOne) {
  const std::size_t width = curve_.field.bytes();
  Bytes one(curve_.result_bytes());
  one[width] = 1;
  std::vector<Trial> trials = {{one, {1}}};
  for (std::size_t end = width; end < one.size(); end += width) {
    for (const std::size_t changed : {end, end - width + 1}) {
      trials.push_back({one, {0}});
      trials.back().record[changed] ^= 1;
    }
  }
  expect(Stage::is_one, trials);
}

INSTANTIATE_TEST_SUITE_P(, SmallGroup, SmallStagesTest::curves(), SmallStagesTest::name);

}  // namespace
}  // namespace pairbatch::testing::small
