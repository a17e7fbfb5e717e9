#include <gtest/gtest.h>
#include <pairbatch/catalogue.hpp>
#include <simdjson.h>

#include "host/workers/known_answers.hpp"
#include "tests/support/shell.hpp"

namespace pairbatch::testing {
namespace {

int integer(simdjson::dom::element text) { return std::stoi(std::string(text)); }

TEST(Curves, TheTableAgreesWithTheParameterFiles) {
  for (const pairing::Curve& named : pairing::named_curves()) {
    SCOPED_TRACE(named.name);
    const std::string stem = SOURCE_DIR "/vectors/" + named.name;
    simdjson::dom::parser parser;
    const simdjson::dom::element facts = parser.load(stem + ".params.json");
    std::vector<int> exponents;
    for (const auto exponent : facts["modulus"]["exponents"])
      exponents.push_back(integer(exponent));
    EXPECT_EQ(named.field.degree(), exponents.front());
    EXPECT_EQ(named.field.taps(), std::vector(exponents.begin() + 1, exponents.end() - 1));
    EXPECT_EQ(named.genus, integer(facts["genus"]));
    EXPECT_EQ(named.mu(), integer(facts["mu"]));
    EXPECT_EQ(named.equation(), std::string_view(facts["equation"]));
    EXPECT_EQ(named.pairings().size(), facts["pairings"].get_object().size());
    EXPECT_EQ(curve(named.name).security, "broken");
    EXPECT_EQ(known_answers(named, pairing::Pairing::tate).size(),
              lines_of(read_file(stem + ".jsonl")).size());
  }
}

TEST(Curves, AModulusThatTheEnginesCannotTakeIsRefused) {
  EXPECT_THROW(gf2m::BinaryField(239, {36}), std::invalid_argument);
  EXPECT_THROW(gf2m::BinaryField(238, {73}), std::invalid_argument);
  EXPECT_THROW(gf2m::BinaryField(271, {111, 175, 207}), std::invalid_argument);
  EXPECT_THROW(gf2m::BinaryField(7, {1}), std::invalid_argument);
}

}  // namespace
}  // namespace pairbatch::testing
