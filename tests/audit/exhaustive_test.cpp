// The toy curves' groups are cyclic and small, so the reference can list every point [a]G and every
// power of e(G, G). That gives each pairing with no pairing computed but one.

#include <set>

#include <gtest/gtest.h>
#include <pairbatch/pairbatch.hpp>

#include "host/protocols/group_batches.hpp"
#include "host/runtime/names.hpp"
#include "tests/groups/fixture.hpp"

namespace pairbatch::testing {
namespace {

// 0, G, 2G and so on, until that is 0 again. Each round doubles the list.
std::vector<Bytes> multiples_of(Group group, const Bytes& element) {
  std::vector<Bytes> multiples = {identity_of(group)};
  for (Bytes step = element;; step = good(group.add(step, step))) {
    for (Bytes& next : rows_of(good(group.add(joined(multiples), step)), element.size())) {
      if (next == multiples.front()) return multiples;
      multiples.push_back(std::move(next));
    }
  }
}

class Toy {
 public:
  explicit Toy(const std::string& name) : curve(curve_named(name)) {
    const std::size_t order = integer_of(Group(reference_, name).info().order).get_ui();
    for (Sampler sampler(name, 1); points.size() != order;) {
      points = multiples_of({reference_, name}, rows_of(sampler.next(1), curve.element_bytes())[0]);
    }
  }

  // Of e(G, G).
  std::vector<Bytes> powers(std::string_view pairing) {
    const Bytes value = reference_.pair(curve.name, pairing, joined({points[1], points[1]}));
    return multiples_of({reference_, curve.name, "gt"}, value);
  }

  // Pairs [a]G with every point, on one side or the other.
  void expect_row(Context& context, std::string_view pairing, const std::vector<Bytes>& values,
                  std::size_t a, bool is_first) const {
    Bytes records;
    Bytes expected;
    for (std::size_t b = 0; b < points.size(); ++b) {
      for (const std::size_t i : {is_first ? a : b, is_first ? b : a}) {
        records.insert(records.end(), points[i].begin(), points[i].end());
      }
      const Bytes& value = values[a * b % values.size()];
      expected.insert(expected.end(), value.begin(), value.end());
    }
    ASSERT_TRUE(context.pair(curve.name, pairing, records) == expected) << pairing << ", " << a;
  }

  const pairing::Curve& curve;
  std::vector<Bytes> points;

 private:
  Context reference_{{{"reference"}}};
};

std::vector<std::string> variants_on(const pairing::Curve& curve) {
  return variants_for(device_named("cpu").info, curve.field);
}

TEST(Exhaustive, EveryPointOnEachSideOfEveryPairingOnEveryEngine) {
  for (const char* name : {"e2-toy", "e3-toy"}) {
    Toy toy(name);
    for (const std::string& pairing : curve(name).pairings) {
      const std::vector<Bytes> values = toy.powers(pairing);
      ASSERT_GT(values.size(), 1000U);
      for (const std::string& variant : variants_on(toy.curve)) {
        SCOPED_TRACE(name + (" by " + variant));
        Context context({{"cpu"}, variant});
        for (const bool is_first : {true, false})
          toy.expect_row(context, pairing, values, 1, is_first);
      }
    }
  }
}

TEST(Exhaustive, EveryPairOfPointsOfE2Toy) {
  Toy toy("e2-toy");
  const std::vector<Bytes> values = toy.powers("");
  for (const char* engine : {"", "bitsliced"}) {
    Context context({{"cpu"}, engine});
    for (std::size_t a = 0; a < toy.points.size() && !HasFailure(); ++a) {
      toy.expect_row(context, "", values, a, true);
    }
  }
}

TEST(Exhaustive, EverySumAndMultipleOnE2Toy) {
  const Toy toy("e2-toy");
  Context context({{"cpu"}});
  Group group(context, "e2-toy");
  const std::size_t order = toy.points.size();
  const Bytes all = joined(toy.points);
  for (std::size_t a = 0; a < order; ++a) {
    Bytes sums;
    Bytes multiples;
    for (std::size_t b = 0; b < order; ++b) {
      std::ranges::copy(toy.points[(a + b) % order], std::back_inserter(sums));
      std::ranges::copy(toy.points[a * b % order], std::back_inserter(multiples));
    }
    ASSERT_TRUE(group.add(toy.points[a], all).bytes == sums) << a;
    ASSERT_TRUE(group.multiply(all, scalars_for(group, {a})).bytes == multiples) << a;
  }
}

TEST(Exhaustive, OfAllPairsOfCoordinatesJustThePointsOfE2ToyAreTaken) {
  const Toy toy("e2-toy");
  Context context({{"cpu"}});
  constexpr unsigned field_size = 1U << 13;
  std::vector<Bytes> taken = {toy.points.front()};
  Bytes records(std::size_t{field_size} * toy.curve.record_bytes());
  for (unsigned x = 0; x < field_size; ++x) {
    const auto p_at = [&](unsigned y) { return &records[y * toy.curve.record_bytes()]; };
    for (unsigned y = 0; y < field_size; ++y) {
      std::ranges::copy(std::array{1U, x >> 8, x & 255, y >> 8, y & 255}, p_at(y));
    }
    const Bytes results = context.pair("e2-toy", "", records);
    for (unsigned y = 0; y < field_size; ++y) {
      if (results[y * toy.curve.result_bytes()] == 0) taken.emplace_back(p_at(y), p_at(y) + 5);
    }
  }
  EXPECT_TRUE(std::set(taken.begin(), taken.end()) ==
              std::set(toy.points.begin(), toy.points.end()));
}

// The whole group has 2^38 elements, but the points of the curve can be listed.
TEST(Exhaustive, EveryPointOfH2ToyGivesBilinearValuesOnBothEngines) {
  Context context({{"cpu"}});
  Context bitsliced({{"cpu"}, "bitsliced"});
  Group g1(context, "h2-toy");
  Group gt(context, "h2-toy", "gt");
  const std::size_t width = g1.info().element_bytes;
  Bytes compressed;
  for (unsigned i = 0; i < 2U << 19; ++i) {
    const unsigned x = i / 2;
    std::ranges::copy(std::array{1 + i % 2, x >> 16, x >> 8 & 255, x & 255, 0U, 0U, 0U},
                      std::back_inserter(compressed));
  }
  const Elements candidates = g1.decompress(compressed);
  Bytes points;
  for (std::size_t i = 0; i < candidates.statuses.size(); ++i) {
    if (candidates.statuses[i] != Status::ok) continue;
    std::copy_n(&candidates.bytes[i * width], width, std::back_inserter(points));
  }
  ASSERT_EQ(points.size() / width, (1U << 19) - (1U << 10));  // q + mu sqrt(2q), without infinity

  const Bytes& generator = g1.info().generator;
  const auto records = groups::side_by_side(points, width, generator, width);
  const Bytes values = context.pair("h2-toy", "", records);
  EXPECT_TRUE(values == bitsliced.pair("h2-toy", "", records));
  const Bytes shifted = good(g1.add(points, generator));
  EXPECT_TRUE(context.pair("h2-toy", "", groups::side_by_side(shifted, width, generator, width)) ==
              good(gt.add(values, gt.info().generator)));
}

}  // namespace
}  // namespace pairbatch::testing
