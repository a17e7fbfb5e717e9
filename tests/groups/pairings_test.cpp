// Pairings beside the groups: bilinearity, products, and a fixed argument.

#include "host/protocols/group_batches.hpp"
#include "tests/groups/fixture.hpp"
#include "tests/support/errors.hpp"

namespace pairbatch::testing {
namespace {

class PairedGroups : public ::testing::TestWithParam<std::string> {
 public:
  static auto curves() {
    std::vector<std::string> names;
    for (const pairing::Curve& each : pairing::named_curves()) names.push_back(each.name);
    return ::testing::ValuesIn(those_for_the_reference(names));
  }

 protected:
  [[nodiscard]] Bytes records_of(const Bytes& p, const Bytes& q) const {
    const auto records = groups::side_by_side(p, width, q, width);
    return {records.begin(), records.end()};
  }

  Context context{{.devices = {"cpu"}, .threads = 1}};
  const CurveInfo info = curve(GetParam());
  const std::size_t width = info.record_bytes / 2;
  Group g1{context, info.name, "g1"};
  Group g2{context, info.name, "g2"};
  Group gt{context, info.name, "gt"};
};

TEST_P(PairedGroups, ThePairingOfMultiplesIsAPowerAndIsNotOne) {
  const Bytes& p = g1.info().generator;
  const Bytes& q = g2.info().generator;
  const mpz_class r = integer_of(g1.info().r);
  const std::vector<mpz_class> a = random_integers(g1.info().r, 3, 6);
  const std::vector<mpz_class> b = random_integers(g1.info().r, 3, 7);
  const Bytes records = records_of(good(g1.multiply(p, scalars_for(g1, a))),
                                   good(g2.multiply(q, scalars_for(g2, b))));
  const Bytes exponents = scalars_for(gt, {a[0] * b[0] % r, a[1] * b[1] % r, a[2] * b[2] % r});
  EXPECT_EQ(context.pair(info.name, "", records_of(p, q)), gt.info().generator);
  for (const std::string& pairing : info.pairings) {
    const Bytes values = context.pair(info.name, pairing, records);
    const Bytes base = context.pair(info.name, pairing, records_of(p, q));
    EXPECT_EQ(values, good(gt.multiply(base, exponents))) << pairing;
    EXPECT_THAT(rows_of(values, info.result_bytes),
                ::testing::Each(::testing::Ne(identity_of(gt))));
  }
}

TEST_P(PairedGroups, AProductWithOneFinalPowerIsThatOfThePairings) {
  std::vector<Bytes> records = rows_of(Sampler(info.name, 3, "mixed").next(9), info.record_bytes);
  std::fill_n(records[1].begin(), width, 0);
  records[7][width] = 0x7f;
  records[8][0] = 0x7f;
  Bytes refusal(info.result_bytes);
  refusal[0] = static_cast<std::uint8_t>(Status::q_malformed);
  for (const std::string& pairing : info.pairings) {
    const Elements expected = gt.sum(context.pair(info.name, pairing, joined(records)), 3);
    std::vector<Bytes> products = rows_of(expected.bytes, info.result_bytes);
    products[2] = refusal;
    EXPECT_EQ(context.pair_products(info.name, pairing, joined(records), 3), joined(products))
        << pairing;
  }
}

TEST_P(PairedGroups, AFixedArgumentChangesNoResult) {
  for (const bool fixes_p : {true, false}) {
    const GroupInfo& own = (fixes_p ? g1 : g2).info();
    const Bytes bad(width, 1);
    const Bytes others =
        joined({random_elements(context, (fixes_p ? g2 : g1).info(), 4), Bytes(width), bad});
    const Bytes records =
        fixes_p ? records_of(own.generator, others) : records_of(others, own.generator);
    FixedPairing fixed(context, info.name, "", fixes_p ? "p" : "q", own.generator);
    EXPECT_EQ(fixed.pair(others), context.pair(info.name, "", records)) << own.name;
  }
}

INSTANTIATE_TEST_SUITE_P(, PairedGroups, PairedGroups::curves(),
                         [](const auto& each) { return test_name(each.param); });

TEST(PairProducts, AndFixedPairingsHoldByEveryAlgorithm) {
  for (const char* name : {"e2-toy", "e3-toy", "h2-toy", "tz2-79", "tzp-160", "nss-512", "bn256"}) {
    const CurveInfo info = curve(name);
    const Bytes records = Sampler(name, 8, "mixed").next(2);
    const std::vector<Bytes> halves = rows_of(records, info.record_bytes / 2);
    for (const std::string& algorithm : info.algorithms.at("tate")) {
      SCOPED_TRACE(info.name + " " + algorithm);
      Context context({.devices = {"cpu"}, .algorithm = algorithm});
      const Bytes values = context.pair(name, "tate", records);
      EXPECT_EQ(context.pair_products(name, "tate", records, 2),
                good(Group(context, name, "gt").sum(values, 2)));
      EXPECT_EQ(FixedPairing(context, name, "tate", "p", halves[0]).pair(halves[1]),
                rows_of(values, info.result_bytes)[0]);
    }
  }
}

TEST(PairProducts, AndFixedPairingsRunOnTheReferenceAndAreCheckedByIt) {
  const Bytes records = Sampler("e3-97", 1).next(4);
  const std::vector<Bytes> halves = rows_of(records, records.size() / 8);
  Context checked({.devices = {"cpu"}, .check_rate = 1});
  Context reference({{"reference"}});
  EXPECT_EQ(checked.pair_products("e3-97", "", records, 2),
            reference.pair_products("e3-97", "", records, 2));
  EXPECT_EQ(FixedPairing(checked, "e3-97", "", "q", halves[1]).pair(records),
            FixedPairing(reference, "e3-97", "", "q", halves[1]).pair(records));
  EXPECT_TRUE(checked.pair_products("e3-97", "", {}, 2).empty());
  expect_error([&] { checked.pair_products("e3-97", "", records, 3); }, ErrorCode::invalid_argument,
               "runs of 3");
}

TEST(FixedPairings, TakeTheIdentityAndAPointOfGenus2AndRefuseABadElement) {
  Context context({{"cpu"}});
  const Bytes records = Sampler("h2-79", 1, "dg").next(2);
  const std::size_t width = records.size() / 4;
  Bytes point = rows_of(records, width)[0];
  for (const Bytes& fixed : {point, Bytes(width)}) {
    FixedPairing pairing(context, "h2-79", "", "p", fixed);
    for (const Bytes& others : {point, records}) {
      EXPECT_EQ(pairing.pair(others),
                context.pair("h2-79", "", groups::side_by_side(fixed, width, others, width)));
    }
  }
  const auto refuses = [&](const char* side, const Bytes& element, const char* cause) {
    expect_error([&] { FixedPairing(context, "h2-79", "", side, element); },
                 ErrorCode::invalid_argument, cause);
  };
  refuses("left", point, "p or q");
  refuses("p", records, "has 41 bytes");
  point[2] ^= 1;
  refuses("q", point, "\"q\" is not on the curve");
}

}  // namespace
}  // namespace pairbatch::testing
