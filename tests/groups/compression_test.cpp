// The compressed forms of every group.

#include "tests/groups/fixture.hpp"

namespace pairbatch::testing {
namespace {

using ::testing::Contains;
using ::testing::Each;
using ::testing::ElementsAre;
using ::testing::Ne;

class Compression : public EveryGroup {
 protected:
  // On h5 and h7, only points have a compressed form.
  Bytes compressible(std::size_t count) {
    const bool only_points = named.family == pairing::Family::dl && info.name != "gt";
    return only_points ? Sampler(info.curve, 9).next(count / 2)
                       : random_elements(context, info, count);
  }
};

TEST_P(Compression, EverythingComesBackWhole) {
  const Bytes some = compressible(24);
  const Bytes elements = joined({identity, some, negatives_of(some)});
  const Bytes compressed = good(group.compress(elements));
  EXPECT_EQ(compressed.size(), 49 * info.compressed_bytes);
  EXPECT_LT(info.compressed_bytes, info.element_bytes);
  EXPECT_EQ(good(group.decompress(compressed)), elements);
}

// Whatever is accepted must be in the group, and must be the one encoding of its element.
TEST_P(Compression, AChangedEncodingIsRefusedOrIsThatOfAnotherElement) {
  const std::vector<Bytes> valid =
      rows_of(good(group.compress(joined({identity, compressible(2)}))), info.compressed_bytes);
  std::vector<Bytes> changed;
  for (const Bytes& each : valid) {
    for (const int first : {0, 1, 2, 3, 4, 5, 7, 8, 9, 0x20, 0x40, 0x80, 0xc0, 0xe0, 0xff}) {
      changed.emplace_back(each).front() = static_cast<std::uint8_t>(first);
    }
    for (const int last : {1, 2, 4, 0x10, 0x11}) {
      changed.emplace_back(each).back() ^= static_cast<std::uint8_t>(last);
    }
    Bytes& too_large = changed.emplace_back(each);
    std::fill(too_large.begin() + 1, too_large.end(), 0xff);
    if (named.has_standards && info.name != "gt") too_large.front() |= named.field.top_bits();
  }

  const Elements found = group.decompress(joined(changed));
  const std::vector<Bytes> again =
      rows_of(group.compress(found.bytes).bytes, info.compressed_bytes);
  for (std::size_t i = 0; i < changed.size(); ++i) {
    if (found.statuses[i] != Status::ok) continue;
    EXPECT_EQ(again[i], changed[i]) << "change " << i;
  }
  EXPECT_THAT(found.statuses, Contains(Status::compressed_malformed));
  EXPECT_THAT(found.statuses, Contains(Status::p_outside_field));
}

INSTANTIATE_TEST_SUITE_P(, Compression, EveryGroup::groups(), EveryGroup::name);

// Random coordinates give points of the curve, or of the torus, but next to never of order r.
TEST(CompressedForms, ThoseOfElementsOutsideTheSubgroupAreRefused) {
  Context context({{"cpu"}});
  for (const auto& [name, of] :
       std::vector<std::pair<std::string, std::string>>{{"bls12-381", "g1"},
                                                        {"bn254", "g2"},
                                                        {"k7", "g2"},
                                                        {"tz2-103", "g1"},
                                                        {"tz3-43", "g1"},
                                                        {"otz-83", "g1"},
                                                        {"otz-47", "g1"},
                                                        {"bls12-381", "gt"},
                                                        {"bn254", "gt"},
                                                        {"k7", "gt"},
                                                        {"ss-512", "gt"},
                                                        {"e2-239", "gt"},
                                                        {"e3-97", "gt"},
                                                        {"h2-79", "gt"},
                                                        {"h5-89", "gt"},
                                                        {"h7-29", "gt"},
                                                        {"tz2-79", "gt"},
                                                        {"tz3-43", "gt"}}) {
    SCOPED_TRACE(name + " " + of);
    Group group(context, name, of);
    std::vector<Bytes> changed =
        rows_of(good(group.compress(random_elements(context, group.info(), 24))),
                group.info().compressed_bytes);
    for (Bytes& each : changed) each.back() = each.back() == 0 ? 1 : 0;
    const std::vector<Status> statuses = group.decompress(joined(changed)).statuses;
    EXPECT_THAT(statuses, Each(Ne(Status::ok)));
    EXPECT_THAT(statuses, Contains(of == "gt" ? Status::not_a_value : Status::p_outside_subgroup));
  }
}

TEST(CompressedForms, HaveTheSizesThatThePapersGive) {
  Context context({{"cpu"}});
  const auto elements_in = [&](const char* name, const char* of) {
    return Group(context, name, of).info().compressed_bytes / curve(name).coordinate_bytes;
  };
  EXPECT_EQ(elements_in("tz2-103", "g1"), 2U);
  EXPECT_EQ(elements_in("e2-239", "gt"), 2U);
  EXPECT_EQ(elements_in("e3-97", "gt"), 2U);
  EXPECT_EQ(elements_in("h2-103", "gt"), 4U);
  EXPECT_EQ(elements_in("bls12-381", "gt"), 4U);
}

// Signer's encoding is judged by published cases, and shares no code with this one over GF(p).
TEST(CompressedForms, OfPointsAreThoseOfPublicKeys) {
  Context context({{"cpu"}});
  for (const Suite& suite : std::vector<Suite>{{"bls12-381", "pop", "g1"},
                                               {"bls12-381", "pop", "g2"},
                                               {"bn254", "pop", "g1"},
                                               {"bn254", "pop", "g2"}}) {
    Group group(context, suite.curve, suite.keys_in);
    Signer signer(suite);
    for (const mpz_class& n : random_integers(group.info().r, 6, 5)) {
      const Bytes secret = scalars_for(group, {n});
      EXPECT_EQ(good(group.compress(good(group.multiply_secret(group.info().generator, secret)))),
                signer.public_key(SecretKey::from_bytes(suite.curve, secret)));
    }
  }
}

TEST(CompressedForms, AGeneralDivisorInAnOddCharacteristicHasNone) {
  Context context({{"cpu"}});
  for (const char* name : {"h5-89", "h7-29"}) {
    EXPECT_THAT(Group(context, name).compress(Sampler(name, 1, "dg").next(1)).statuses,
                ElementsAre(Status::ok, Status::not_a_point));
  }
}

}  // namespace
}  // namespace pairbatch::testing
