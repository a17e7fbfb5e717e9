#include <algorithm>

#include <pairbatch/pairbatch.hpp>

#include "host/workers/known_answers.hpp"
#include "host/workers/reference_worker.hpp"
#include "kernels/pairing/programs.hpp"
#include "tests/support/engines.hpp"
#include "tests/support/forgeries.hpp"
#include "tests/support/full_run.hpp"
#include "tests/support/ntl_field.hpp"

namespace pairbatch::testing {
namespace {

using pairing::Pairing;
using pairing::Shape;

class PairingTest : public WholePairingTest {
 protected:
  static Pairing usual_pairing() { return curve().pairings().front(); }
  static bool is_slow() {
    return engine().pace != Pace::hardware &&
           curve().field.degree() > (curve().family == pairing::Family::e2 ? 500 : 100);
  }
  static Shape widest_shape() { return curve().shapes().back(); }

  static KnownAnswer judged(const char* note, const Bytes& record) {
    if (curve().needs_order_r()) {
      return {note, record,
              make_reference_worker(curve(), usual_pairing(), 1)->compute({}, record)};
    }
    return in_any_field(curve().field, [&]<class F>(F) -> KnownAnswer {
      const reference::Curve<F> textbook(curve().genus(), curve().b);
      return {note, record, Raw<F>::pair(textbook, name_of(usual_pairing()), record)};
    });
  }

  // The known answers, a bad record, and as many random ones as the reference can soon compute.
  static std::vector<KnownAnswer> pool() {
    std::vector<KnownAnswer> answers = known_answers(curve(), usual_pairing());
    answers.push_back(judged("bad", Bytes(curve().record_bytes(), 3)));
    if (!curve().has_signatures()) return answers;  // PaperCurveTest has random ones, once
    Sampler sampler(curve().name, seed, "mixed");
    const int size = (curve().field.degree() + 100) * static_cast<int>(curve().embedding_degree());
    const int budget = curve().field.characteristic() == 2 ? 20'000'000 : 2'000'000;
    for (int i = 0; i < 1 + budget / (size * size); ++i) {
      answers.push_back(judged("random", sampler.next(1)));
    }
    return answers;
  }

  // The reference is too slow for every item of a large batch, so items are drawn from a pool.
  static std::vector<const KnownAnswer*> draw(const std::vector<KnownAnswer>& from,
                                              std::size_t count) {
    std::mt19937_64 random(seed + count);
    std::vector<const KnownAnswer*> items(count);
    for (const KnownAnswer*& item : items) item = &from[random() % from.size()];
    return items;
  }

  static std::vector<const KnownAnswer*> each_of(const std::vector<KnownAnswer>& answers) {
    std::vector<const KnownAnswer*> items(answers.size());
    for (std::size_t i = 0; i < items.size(); ++i) items[i] = &answers[i];
    return items;
  }

  static void expect_right(DeviceWorker& worker, const std::vector<const KnownAnswer*>& items) {
    Bytes records;
    for (const KnownAnswer* item : items) {
      records.insert(records.end(), item->record.begin(), item->record.end());
    }
    const Bytes results = worker.compute({}, records);
    ASSERT_EQ(results.size(), items.size() * curve().result_bytes());
    auto next = results.begin();
    for (std::size_t i = 0; i < items.size(); ++i, next += curve().result_bytes()) {
      ASSERT_EQ(Bytes(next, next + curve().result_bytes()), items[i]->result)
          << "item " << i << " of " << items.size() << " (" << items[i]->note << "), seed " << seed;
    }
  }

  static constexpr std::uint64_t seed = 2007;
};

// Each program gets its own shape shuffled among all the cheaper ones that may ride with it.
TEST_P(PairingTest, EveryKnownAnswerMatchesForEveryPairingAndShape) {
  for (const Pairing pairing : curve().pairings()) {
    // A twin's smaller fields have every pairing, and the large ones add only arithmetic.
    const bool is_twin = engine().label == "simde" || engine().label == "fake_cuda";
    if (is_twin && is_slow() && pairing != usual_pairing()) continue;
    for (const Shape shape : curve().shapes()) {
      // Pairings differ only after the loop, and shapes only up to it, so emulators take a cross.
      if (engine().pace != Pace::hardware && pairing != usual_pairing() && shape != Shape::dd)
        continue;
      SCOPED_TRACE(std::string(name_of(pairing)) + ", " +
                   std::string(pairing::shape_names.at(index_of(shape))));
      std::vector<KnownAnswer> answers = known_answers(curve(), pairing);
      std::erase_if(answers, [&](const KnownAnswer& each) {
        return !takes(shape, curve().shape_of(each.record.data()));
      });
      ASSERT_GE(answers.size(), shape == widest_shape() ? 10U : 4U);
      std::shuffle(answers.begin(), answers.end(), std::mt19937_64(seed));
      DeviceWorker worker = load(pairing_program(curve(), pairing, shape));
      expect_right(worker, each_of(answers));
    }
  }
}

// The sizes straddle lane boundaries, where padding bugs live.
TEST_P(PairingTest, BatchesAroundTheLaneCountMatchTheReference) {
  if (is_slow()) GTEST_SKIP() << "too slow for an emulated device; the smaller fields cover this";
  DeviceWorker worker = load(pairing_program(curve(), usual_pairing(), widest_shape()));
  const std::vector<KnownAnswer> answers = pool();
  const std::size_t lanes = worker.kernel().shape.lanes;
  for (const std::size_t count : {std::size_t{0}, std::size_t{1}, lanes - 1, lanes, lanes + 1}) {
    expect_right(worker, draw(answers, count));
  }
}

INSTANTIATE_TEST_SUITE_P(, PairingTest, ::testing::ValuesIn(EngineTest::cases()), EngineTest::name);

class PrimeRecordTest : public PairingTest {};

TEST_P(PrimeRecordTest, BadRecordsFailAloneWithTheirCause) {
  std::vector<KnownAnswer> answers = {known_answers(curve(), usual_pairing()).front()};
  const Bytes good = answers.front().record;
  const std::size_t q = curve().element_bytes();
  const std::size_t width = curve().field.bytes();
  const auto add = [&](const char* note, Status status, Bytes record, std::size_t offset,
                       const Bytes& replacement) {
    std::ranges::copy(replacement, &record[offset]);
    answers.push_back({note, record, Bytes(curve().result_bytes())});
    answers.back().result.front() = static_cast<std::uint8_t>(status);
    answers.push_back(answers.front());
  };
  const Bytes identities(good.size());
  const Bytes modulus = big_endian(mpz_class(curve().field.prime_modulus()), width);
  add("tag 2", Status::p_malformed, good, 0, {2});
  add("padding", Status::p_malformed, good, q - 1, {1});
  add("padding that is 0 modulo p", Status::p_malformed, good, 1 + 2 * width, modulus);
  add("identity with coordinates", Status::q_malformed, good, q, {0});
  add("identity with x = p", Status::p_malformed, identities, 1, modulus);
  add("y = p", Status::p_outside_field, good, 1 + width, modulus);
  add("all ones", Status::q_outside_field, good, q + 1, Bytes(4 * width, 0xff));
  add("p moved", Status::p_off_curve, good, 2 * width, {7});
  add("identity, and q = (0, 0)", Status::q_off_curve, identities, q, {1});
  add("q outside G2", Status::q_outside_subgroup, good, q, raw_twist_point_outside_g2(curve()));
  if (curve().family == pairing::Family::bls12) {
    add("(0, 2), of order 3", Status::p_outside_subgroup, good, 1, big_endian(2, 2 * width));
  }
  DeviceWorker worker = load(pairing_program(curve(), usual_pairing()));
  expect_right(worker, each_of(answers));
}

INSTANTIATE_TEST_SUITE_P(, PrimeRecordTest,
                         ::testing::ValuesIn(EngineTest::cases({"bls12-381", "bn254"})),
                         EngineTest::name);

class RecordTest : public PairingTest {};

TEST_P(RecordTest, BadRecordsFailAloneWithTheirCause) {
  const std::vector<KnownAnswer> known = known_answers(curve(), usual_pairing());
  const KnownAnswer widest = *std::ranges::find_if(known, [](const KnownAnswer& each) {
    return curve().shape_of(each.record.data()) == widest_shape();
  });
  const Bytes& good = widest.record;
  const std::size_t q = curve().element_bytes();
  const std::size_t width = curve().field.bytes();
  const auto lowest_spare_bit = static_cast<std::uint8_t>(curve().field.top_bits() + 1);
  std::vector<KnownAnswer> answers = {widest};
  const std::uint8_t tag = good.front();
  const auto add = [&](const char* note, Status status, Bytes record,
                       const std::vector<std::pair<std::size_t, std::uint8_t>>& flips) {
    for (const auto& [offset, bits] : flips) record[offset] ^= bits;
    answers.push_back(judged(note, record));
    EXPECT_EQ(answers.back().result.front(), static_cast<std::uint8_t>(status)) << note;
    answers.push_back(answers.front());
  };
  const Bytes identities(good.size());
  add("tag 3", Status::p_malformed, good, {{0, tag ^ 3}});
  add("a tag above 128", Status::q_malformed, good, {{q, 0x80}});
  add("identity with coordinates", Status::p_malformed, good, {{0, tag}});
  add("identity with y", Status::q_malformed, identities, {{2 * q - 1, 1}});
  add("identity with a spare bit", Status::p_malformed, identities, {{1, 0x80}});
  add("x too large", Status::p_outside_field, good, {{1, lowest_spare_bit}});
  add("y too large", Status::p_outside_field, good, {{1 + width, 0x80}});
  add("q's y too large", Status::q_outside_field, good, {{q + 1 + width, lowest_spare_bit}});
  // In either characteristic, these turn the lowest digits of y into other valid ones.
  const auto moving = [&](std::size_t offset) -> std::uint8_t {
    if (curve().field.characteristic() == 2) return 2;
    return (good[offset] & 3) == 0 ? 1 : good[offset] & 3;
  };
  add("p moved", Status::p_off_curve, good, {{q - 1, moving(q - 1)}});
  add("q moved", Status::q_off_curve, good, {{2 * q - 1, moving(2 * q - 1)}});
  add("both bad", Status::p_off_curve, good, {{q - 1, moving(q - 1)}, {q, 4}});
  add("identity, and q off the curve", Status::q_off_curve, identities,
      {{q, 1}, {q + 2 * width, 4}});
  if (curve().family == pairing::Family::e3) {
    // The engines read a 3 as a 2, so the hard case is a point that would then be on the curve.
    const auto two_to_three = [&](std::size_t offset) -> std::pair<std::size_t, std::uint8_t> {
      for (;; ++offset) {
        const auto twos = static_cast<std::uint8_t>(good.at(offset) >> 1 & 0x55);
        if (twos != 0) return {offset, twos};
      }
    };
    add("a 3 for a 2 in p's x", Status::p_outside_field, good, {two_to_three(1)});
    add("a 3 for a 2 in q's y", Status::q_outside_field, good, {two_to_three(q + 1 + width)});
    add("identity with a 3", Status::p_malformed, identities, {{width, 3}});
  }
  if (curve().genus() == 2) {
    add("a point with more coordinates", Status::p_malformed, good, {{0, 3}});
    add("v1 moved", Status::p_off_curve, good, {{3 * width, 2}});
    add("v0 too large", Status::q_outside_field, good, {{q + 1 + 3 * width, 0x80}});
    // Twice a point is u = (x + a)^2, and v must be the tangent there, not just any line through
    // it.
    const auto doubled = std::ranges::find_if(
        known, [](const KnownAnswer& each) { return each.note.starts_with("GG, P double root"); });
    ASSERT_NE(doubled, known.end());
    using Binary = Raw<reference::Binary>;
    const NTL::GF2E u0 =
        Binary::decode(std::span(doubled->record).subspan(1 + width, width)).value();
    Bytes a;
    Binary::append(a, power(u0, NTL::power2_ZZ(curve().field.degree() - 1)));
    std::vector<std::pair<std::size_t, std::uint8_t>> add_x_plus_a = {{3 * width, 1}};
    for (std::size_t i = 0; i < width; ++i) add_x_plus_a.emplace_back(1 + 3 * width + i, a[i]);
    add("a secant for a tangent", Status::p_off_curve, doubled->record, add_x_plus_a);
  } else {
    add("a general divisor", Status::q_malformed, good, {{q, 3}});
  }

  DeviceWorker worker = load(pairing_program(curve(), usual_pairing(), widest_shape()));
  expect_right(worker, each_of(answers));
}

std::vector<std::string> curves_where(bool (*wanted)(const pairing::Curve&)) {
  std::vector<std::string> names;
  for (const pairing::Curve& curve : pairing::named_curves()) {
    if (wanted(curve)) names.push_back(curve.name);
  }
  return names;
}

bool is_e2_e3_or_h2(const pairing::Curve& curve) { return curve.family <= pairing::Family::h2; }

INSTANTIATE_TEST_SUITE_P(, RecordTest,
                         ::testing::ValuesIn(EngineTest::cases(curves_where(is_e2_e3_or_h2))),
                         EngineTest::name);

class PaperRecordTest : public PairingTest {};

// The statuses are the reference's. Only faults are put to it, which take it no time.
TEST_P(PaperRecordTest, BadRecordsFailAloneWithTheirCause) {
  const KnownAnswer good = known_answers(curve(), usual_pairing()).front();
  const std::size_t q = curve().element_bytes();
  const std::size_t width = curve().field.bytes();
  const auto too_large =
      static_cast<std::uint8_t>(curve().field.is_prime() ? 0xff : ~curve().field.top_bits());
  std::vector<KnownAnswer> answers = {good};
  const auto reference = make_reference_worker(curve(), usual_pairing(), 1);
  const auto add = [&](const char* note, Status status, std::size_t offset,
                       const Bytes& replacement) {
    Bytes record = good.record;
    std::ranges::copy(replacement, &record[offset]);
    answers.push_back({note, record, reference->compute({}, record)});
    EXPECT_EQ(answers.back().result.front(), static_cast<std::uint8_t>(status)) << note;
    answers.push_back(good);
  };
  add("tag 4", Status::p_malformed, 0, {4});
  add("a tag above 128", Status::p_malformed, 0,
      {static_cast<std::uint8_t>(good.record[0] | 0x80)});
  add("identity with coordinates", Status::q_malformed, q, {0});
  add("p's x too large", Status::p_outside_field, 1, Bytes(width, too_large));
  add("q's last coordinate too large", Status::q_outside_field, 2 * q - width,
      Bytes(width, too_large));
  add("p moved", Status::p_off_curve, 1 + width, Bytes(width, 0));
  add("q moved", Status::q_off_curve, 2 * q - width, Bytes(width, 0));
  if (curve().coordinates_of_p() < curve().coordinates_of_q())
    add("padding", Status::p_malformed, q - 1, {1});
  if (curve().genus() > 1) {
    const auto p = static_cast<std::uint8_t>(curve().field.characteristic());
    add("the digit p", Status::p_outside_field, width, {p});
    add("a spare digit that is p", Status::p_outside_field, 1, {static_cast<std::uint8_t>(p << 4)});
    add("fewer points than coordinates", Status::q_malformed, q,
        {static_cast<std::uint8_t>(curve().genus() - 1)});
  }
  DeviceWorker worker = load(pairing_program(curve(), usual_pairing(), widest_shape()));
  expect_right(worker, each_of(answers));
}

// Reading a record is the same program everywhere, and FieldTest has its instructions.
std::vector<EngineTest::ParamType> paper_record_cases() {
  auto cases = EngineTest::cases(
      curves_where([](const pairing::Curve& curve) { return !curve.has_signatures(); }));
  std::erase_if(cases,
                [](const auto& each) { return !std::get<0>(each).variant.ends_with("portable"); });
  return cases;
}

INSTANTIATE_TEST_SUITE_P(, PaperRecordTest, ::testing::ValuesIn(paper_record_cases()),
                         EngineTest::name);
GTEST_ALLOW_UNINSTANTIATED_PARAMETERIZED_TEST(PaperRecordTest);  // no twin is portable

class OwnCurveTest : public PairingTest {};

TEST_P(OwnCurveTest, EveryPairingAgreesWithTheReference) {
  Bytes records =
      Sampler(curve().name, seed, "mixed").next(engine().pace == Pace::hardware ? 8 : 2);
  records.insert(records.end(), curve().record_bytes(), 0);
  records.insert(records.end(), curve().record_bytes(), 3);
  for (const Pairing pairing : curve().pairings()) {
    const Bytes results =
        load(pairing_program(curve(), pairing, widest_shape())).compute({}, records);
    EXPECT_EQ(results.front(), static_cast<std::uint8_t>(Status::ok));
    EXPECT_EQ(results, make_reference_worker(curve(), pairing, 1)->compute({}, records))
        << name_of(pairing);
    if (engine().pace != Pace::hardware) break;
  }
}

INSTANTIATE_TEST_SUITE_P(, OwnCurveTest, ::testing::ValuesIn(EngineTest::own_cases()),
                         EngineTest::name);

class LargeBatchTest : public PairingTest {};

TEST_P(LargeBatchTest, EveryOneOf100003ItemsIsRight) {
  if (engine().pace != Pace::hardware) GTEST_SKIP() << "too slow for an emulated device";
  const bool is_ill_suited = engine().variant == "cooperative" && engine().label == "opencl";
  if (is_ill_suited && !is_full_run()) GTEST_SKIP() << left_to_the_full_run;
  DeviceWorker worker = load(pairing_program(curve(), usual_pairing(), widest_shape()));
  expect_right(worker, draw(pool(), 100'003));
}

INSTANTIATE_TEST_SUITE_P(, LargeBatchTest,
                         ::testing::ValuesIn(EngineTest::cases({"e2-toy", "e2-239", "e3-toy",
                                                                "e3-97", "h2-toy"})),
                         EngineTest::name);

}  // namespace
}  // namespace pairbatch::testing
