// The reference's hashes, against the values that RFC 9380 and gnark publish.
#include <fmt/format.h>
#include <gtest/gtest.h>
#include <simdjson.h>

#include "reference/curve_maps.hpp"
#include "reference/expand_message.hpp"
#include "reference/prime_group.hpp"
#include "tests/support/public_folder.hpp"

namespace pairbatch::reference {
namespace {

Bytes bytes_of(std::string_view text) { return {text.begin(), text.end()}; }

std::string hex_of(View bytes) { return fmt::format("{:02x}", fmt::join(bytes, "")); }

// As the RFC's files write an element.
template <class K>
std::string text_of(const K& element) {
  std::string text;
  for (const Fp& coefficient : coefficients_of(element)) {
    Bytes bytes;
    append(bytes, coefficient);
    text += (text.empty() ? "0x" : ",0x") + hex_of(bytes);
  }
  return text;
}

class ReferenceHash : public ::testing::Test {
 protected:
  simdjson::dom::element load(const std::string& name) {
    return parser_.load(testing::public_path("rfc9380/" + name + ".json")).value();
  }

  template <class K>
  void expect_the_suite(const std::string& name) {
    const PrimeCurve curve("bls12-381");
    const PrimeGroup<K> group(curve);
    const simdjson::dom::element suite = load(name);
    const simdjson::dom::array cases = suite["vectors"];
    ASSERT_EQ(cases.size(), 5);
    for (const simdjson::dom::element each : cases) {
      const Point<K> point = group.hash(bytes_of(each["msg"]), bytes_of(suite["dst"]));
      EXPECT_EQ(text_of(point.x), std::string_view(each["P"]["x"]));
      EXPECT_EQ(text_of(point.y), std::string_view(each["P"]["y"]));
    }
  }

 private:
  simdjson::dom::parser parser_;
};

TEST_F(ReferenceHash, MessagesExpandAsInTheRfcUnderShortAndLongTags) {
  SKIP_WITHOUT_PUBLIC_DATA();
  for (const char* name : {"expand_message_xmd_SHA256_38", "expand_message_xmd_SHA256_256"}) {
    const simdjson::dom::element file = load(name);
    const simdjson::dom::array cases = file["tests"];
    ASSERT_EQ(cases.size(), 10);
    for (const simdjson::dom::element each : cases) {
      const std::string_view expected = each["uniform_bytes"];
      EXPECT_EQ(
          hex_of(expand_message(bytes_of(each["msg"]), bytes_of(file["DST"]), expected.size() / 2)),
          expected);
    }
  }
}

TEST_F(ReferenceHash, G1OfBls12381MatchesTheRfc) {
  SKIP_WITHOUT_PUBLIC_DATA();
  expect_the_suite<Fp>("BLS12381G1_XMD_SHA-256_SSWU_RO_");
}

TEST_F(ReferenceHash, G2OfBls12381MatchesTheRfc) {
  SKIP_WITHOUT_PUBLIC_DATA();
  expect_the_suite<Fp2>("BLS12381G2_XMD_SHA-256_SSWU_RO_");
}

TEST_F(ReferenceHash, BothGroupsOfBn254MatchGnark) {
  const PrimeCurve curve("bn254");
  const auto p =
      PrimeGroup<Fp>(curve).hash({}, bytes_of("QUUX-V01-CS02-with-BN254G1_XMD:SHA-256_SVDW_RO_"));
  EXPECT_EQ(text_of(p.x), "0x0a976ab906170db1f9638d376514dbf8c42aef256a54bbd48521f20749e59e86");
  const auto q =
      PrimeGroup<Fp2>(curve).hash({}, bytes_of("QUUX-V01-CS02-with-BN254G2_XMD:SHA-256_SVDW_RO_"));
  EXPECT_EQ(text_of(q.x),
            "0x1192005a0f121921a6d5629946199e4b27ff8ee4d6dd4f9581dc550ade851300,"
            "0x1747d950a6f23c16156e2171bce95d1189b04148ad12628869ed21c96a8c9335");
  EXPECT_TRUE(curve.over<Fp2>().contains(q));
  EXPECT_TRUE(curve.over<Fp2>().multiple(curve.r(), q).is_identity);
}

// No message is known to reach these inputs, where a denominator vanishes.
TEST_F(ReferenceHash, TheMapsReachTheCurveFromTheirExceptionalInputs) {
  {
    const PrimeCurve curve("bls12-381");
    for (const Fp& u : {Fp(0), square_root(-1 / Fp(11)).value()}) {
      EXPECT_TRUE(curve.over<Fp>().contains(IsogenousMap<Fp>()(u)));
    }
    EXPECT_TRUE(curve.over<Fp2>().contains(IsogenousMap<Fp2>()(Fp2(0))));
  }
  const PrimeCurve curve("bn254");
  for (const Fp& u : {Fp(0), 1 / Fp(2)}) {
    EXPECT_TRUE(curve.over<Fp>().contains(shallue_van_de_woestijne(curve.over<Fp>(), Fp(1), u)));
  }
}

TEST_F(ReferenceHash, ElementsOfThePrimeFieldHaveRootsInItsExtension) {
  const PrimeCurve curve("bn254");
  for (long n = -5; n <= 5; ++n) EXPECT_EQ(sqr(square_root(Fp2(n)).value()), Fp2(n));
  EXPECT_FALSE(square_root(gaussian(9, 1)));
}

}  // namespace
}  // namespace pairbatch::reference
