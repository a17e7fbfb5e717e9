// Addition, scalar multiplication and products of values in small characteristic.

#include <NTL/GF2EXFactoring.h>

#include "host/protocols/pairing_steps.hpp"
#include "host/protocols/weighted_sums.hpp"
#include "host/support/integers.hpp"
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

Rows raw_rows(const GroupSteps& steps, const Array& members) {
  return steps.executor.download(steps.map(Operation::to_raw, members));
}

std::vector<Bytes> sums_of_four(const GroupSteps& steps, const Rows& records) {
  return each_of(
      raw_rows(steps, steps.sums(steps.read(records.bytes()), Segments(records.size(), 4))));
}

// Each record is a weight and an element.
std::vector<Bytes> weighted(const GroupSteps& steps, const Rows& records) {
  std::vector<groups::WeightNumber> weights(records.size());
  Bytes elements;
  for (std::size_t i = 0; i < weights.size(); ++i) {
    for (const std::uint8_t byte : records[i].first(8)) weights[i] = weights[i] << 8 | byte;
    append(elements, records[i].subspan(8));
  }
  return each_of(raw_rows(steps, groups::BatchWeights(steps, weights)
                                     .sums(steps, counting(weights.size()), steps.read(elements),
                                           Segments(weights.size(), 1))));
}

// Each record is five pairs.
std::vector<Bytes> whether_products_are_one(const GroupSteps& steps, const Rows& records) {
  const groups::PairingSteps pairings(steps.executor, steps.group.curve);
  const Array pairs = steps.executor.upload(records.bytes(), pairings.curve.record_bytes());
  std::vector<Bytes> results;
  for (const std::uint8_t is_one :
       pairings.are_one(pairings.miller(pairs, Segments(records.size(), 5)).values))
    results.push_back({is_one});
  return results;
}

using SmallGroup = SmallStagesTest;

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
    expect(sums_of_four, trials);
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
        trials.push_back(
            {joined({judge.raw(base), big_endian(scalar, programs_.group.scalar_bytes())}),
             joined({judge.raw(judge.times(scalar, base)), {0}})});
      }
    }
    expect(by_plan(Operation::multiply), trials);
  });
}

TEST_P(SmallGroup, AWeightIsItsBytesPlusTwoToThe64) {
  with_judge([&](auto& judge) {
    const mpz_class least = mpz_class(1) << 64;
    const mpz_class most_bytes = (mpz_class(1) << 64) - 1;
    EXPECT_TRUE(curve_.is_toy() || least + most_bytes < facts_.r);

    std::vector<Trial> trials;
    for (const auto& base : {judge.random_point(), judge.random_element(), {}}) {
      for (const mpz_class& w :
           {mpz_class(0), mpz_class(1), mpz_class(0x9e3779b97f4a7c15), most_bytes}) {
        const Bytes weight = big_endian(w, 8);
        trials.push_back(
            {joined({weight, judge.raw(base)}), judge.raw(judge.times(least + w, base))});
      }
    }
    expect(weighted, trials);
  });
}

TEST_P(SmallGroup, TheProductOfPairingsIsThePairingOfTheSum) {
  with_judge([&](auto& judge) {
    const Bytes q = judge.raw(judge.random_element());
    Bytes pairs;
    typename std::remove_reference_t<decltype(judge)>::Divisor sum;
    for (int i = 0; i < 4; ++i) {
      const auto p = judge.random_element();
      append(pairs, joined({judge.raw(p), q}));
      sum = judge.add(sum, p);
    }
    expect(whether_products_are_one, {{joined({pairs, judge.raw(judge.negative(sum)), q}), {1}},
                                      {joined({pairs, judge.raw(sum), q}), {0}}});
  });
}

INSTANTIATE_TEST_SUITE_P(, SmallGroup, SmallStagesTest::curves(), SmallStagesTest::name);

}  // namespace
}  // namespace pairbatch::testing::small
