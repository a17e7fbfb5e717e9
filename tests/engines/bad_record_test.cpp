#include <algorithm>

#include "tests/engines/pairing_fixture.hpp"
#include "tests/support/forgeries.hpp"

namespace pairbatch::testing {
namespace {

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
  PlanWorker worker = load(pairing_program(curve(), usual_pairing()));
  expect_right(worker, each_of(answers));
}

INSTANTIATE_TEST_SUITE_P(, PrimeRecordTest,
                         ::testing::ValuesIn(WholePairingTest::cases({"bls12-381", "bn254"})),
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

  PlanWorker worker = load(pairing_program(curve(), usual_pairing(), widest_shape()));
  expect_right(worker, each_of(answers));
}

std::vector<std::string> curves_where(bool (*wanted)(const pairing::Curve&)) {
  std::vector<std::string> names;
  for (const pairing::Curve& curve : pairing::named_curves()) {
    if (wanted(curve)) names.push_back(curve.name);
  }
  return names;
}

bool is_e2_e3_or_h2(const pairing::Curve& curve) {
  return curve.has_signatures() && !curve.has_standards;
}

INSTANTIATE_TEST_SUITE_P(, RecordTest,
                         ::testing::ValuesIn(WholePairingTest::cases(curves_where(is_e2_e3_or_h2))),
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
  PlanWorker worker = load(pairing_program(curve(), usual_pairing(), widest_shape()));
  expect_right(worker, each_of(answers));
}

// Reading a record is the same program everywhere, and FieldTest has its instructions.
std::vector<EngineTest::ParamType> paper_record_cases() {
  return EngineTest::cases(
      curves_where([](const pairing::Curve& curve) { return !curve.has_signatures(); }),
      is_usual_engine);
}

INSTANTIATE_TEST_SUITE_P(, PaperRecordTest, ::testing::ValuesIn(paper_record_cases()),
                         EngineTest::name);
GTEST_ALLOW_UNINSTANTIATED_PARAMETERIZED_TEST(PaperRecordTest);

}  // namespace
}  // namespace pairbatch::testing
