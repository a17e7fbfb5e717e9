#include <pairbatch/pairbatch.hpp>

#include "host/workers/known_answers.hpp"
#include "kernels/pairing/programs.hpp"
#include "tests/support/engines.hpp"
#include "tests/support/ntl_field.hpp"

namespace pairbatch::testing {
namespace {

using pairing::Pairing;

class PairingTest : public EngineTest {
 protected:
  void SetUp() override {
    if (engine().pace == Pace::interpreted && curve().name != "e2-toy") {
      GTEST_SKIP() << "a whole pairing takes this simulator minutes; FieldTest covers the field";
    }
    EngineTest::SetUp();
  }

  static KnownAnswer judged(const char* note, const Bytes& record) {
    return {note, record,
            reference::pair_record(textbook_curve(curve().field, curve().b), "eta-t", record)};
  }

  // The known answers, random records that the reference has computed, and a bad one.
  static std::vector<KnownAnswer> pool() {
    std::vector<KnownAnswer> answers = known_answers(curve(), Pairing::eta_t);
    Sampler sampler(curve().name, seed);
    const int degree = curve().field.degree();
    for (int i = 0; i < 1 + 4'000'000 / (degree * degree + 40'000); ++i) {
      answers.push_back(judged("random", sampler.next(1)));
    }
    answers.push_back(judged("bad", Bytes(curve().record_bytes(), 1)));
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
    const Bytes results = run(worker, records);
    ASSERT_EQ(results.size(), items.size() * curve().result_bytes());
    auto next = results.begin();
    for (std::size_t i = 0; i < items.size(); ++i, next += curve().result_bytes()) {
      ASSERT_EQ(Bytes(next, next + curve().result_bytes()), items[i]->result)
          << "item " << i << " of " << items.size() << " (" << items[i]->note << "), seed " << seed;
    }
  }

  static constexpr std::uint64_t seed = 2007;
};

TEST_P(PairingTest, EveryKnownAnswerMatchesForEveryPairing) {
  for (const Pairing pairing : curve().pairings()) {
    SCOPED_TRACE(name_of(pairing));
    const std::vector<KnownAnswer> answers = known_answers(curve(), pairing);
    ASSERT_GE(answers.size(), 16U);
    DeviceWorker worker = load(pairing_program(curve(), pairing));
    expect_right(worker, each_of(answers));
  }
}

// The sizes straddle lane boundaries, where padding bugs live.
TEST_P(PairingTest, BatchesAroundTheLaneCountMatchTheReference) {
  DeviceWorker worker = load(pairing_program(curve(), Pairing::eta_t));
  const std::vector<KnownAnswer> answers = pool();
  const std::size_t lanes = worker.kernel().shape.lanes;
  for (const std::size_t count : {std::size_t{0}, std::size_t{1}, lanes - 1, lanes, lanes + 1}) {
    expect_right(worker, draw(answers, count));
  }
}

TEST_P(PairingTest, BadRecordsFailAloneWithTheirCause) {
  const Bytes good = Sampler(curve().name, seed).next(1);
  const std::size_t q = curve().point_bytes();
  const std::size_t width = curve().field.bytes();
  const auto lowest_spare_bit = static_cast<std::uint8_t>(curve().field.top_bits() + 1);
  std::vector<KnownAnswer> answers = {judged("good", good)};
  const auto add = [&](const char* note, Status status, Bytes record,
                       const std::vector<std::pair<std::size_t, std::uint8_t>>& flips) {
    for (const auto& [offset, bits] : flips) record[offset] ^= bits;
    answers.push_back(judged(note, record));
    EXPECT_EQ(answers.back().result.front(), static_cast<std::uint8_t>(status)) << note;
    answers.push_back(answers.front());
  };
  const Bytes identities(good.size());
  add("tag 3", Status::p_malformed, good, {{0, 2}});
  add("tag 129", Status::q_malformed, good, {{q, 0x80}});
  add("identity with coordinates", Status::p_malformed, good, {{0, 1}});
  add("identity with y", Status::q_malformed, identities, {{2 * q - 1, 1}});
  add("identity with a spare bit", Status::p_malformed, identities, {{1, 0x80}});
  add("x too large", Status::p_outside_field, good, {{1, lowest_spare_bit}});
  add("y too large", Status::p_outside_field, good, {{1 + width, 0x80}});
  add("q's y too large", Status::q_outside_field, good, {{q + 1 + width, lowest_spare_bit}});
  add("p moved", Status::p_off_curve, good, {{q - 1, 2}});
  add("q moved", Status::q_off_curve, good, {{2 * q - 1, 2}});
  add("both bad", Status::p_off_curve, good, {{q - 1, 2}, {q, 4}});
  add("identity, and q off the curve", Status::q_off_curve, identities, {{q, 1}, {2 * q - 1, 2}});

  DeviceWorker worker = load(pairing_program(curve(), Pairing::eta_t));
  expect_right(worker, each_of(answers));
}

INSTANTIATE_TEST_SUITE_P(, PairingTest, ::testing::ValuesIn(EngineTest::cases()), EngineTest::name);

class LargeBatchTest : public PairingTest {};

TEST_P(LargeBatchTest, EveryOneOf100003ItemsIsRight) {
  if (engine().pace != Pace::hardware) GTEST_SKIP() << "too slow for an emulated device";
  DeviceWorker worker = load(pairing_program(curve(), Pairing::eta_t));
  expect_right(worker, draw(pool(), 100'003));
}

INSTANTIATE_TEST_SUITE_P(, LargeBatchTest,
                         ::testing::ValuesIn(EngineTest::cases({"e2-toy", "e2-239"})),
                         EngineTest::name);

}  // namespace
}  // namespace pairbatch::testing
