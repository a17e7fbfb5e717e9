#include <gmock/gmock.h>
#include <simdjson.h>

#include "tests/support/shell.hpp"

namespace pairbatch::testing {
namespace {

using simdjson::dom::element;
using ::testing::HasSubstr;

class CommandsTest : public ShellTest {
 protected:
  element json_from(const std::string& command) {
    const Outcome outcome = shell(command);
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    return parser_.parse(outcome.out).value();
  }

 private:
  simdjson::dom::parser parser_;
};

TEST_F(CommandsTest, DevicesListsEveryKindWithEnginesOrAReason) {
  std::string names;
  for (const element device : json_from("pairbatch devices --json").get_array()) {
    names += std::string(device["device"]) + ' ';
    const bool available = device["available"];
    EXPECT_EQ(device["engines"].get_array().size() > 0, available) << device;
    EXPECT_NE(std::string_view(device[available ? "description" : "reason"]), "") << device;
  }
  EXPECT_THAT(names,
              ::testing::MatchesRegex("cpu cuda.* opencl.* fpga.* fpga-emu fpga-sim reference "));
  EXPECT_THAT(shell("pairbatch devices").out, HasSubstr("bitsliced-portable"));
}

TEST_F(CommandsTest, CurvesSaysThatEachIsBroken) {
  const simdjson::dom::array curves = json_from("pairbatch curves --json");
  EXPECT_EQ(curves.size(), 16U);
  for (const element curve : curves) {
    EXPECT_EQ(std::string_view(curve["security"]), "broken");
    EXPECT_EQ(simdjson::minify(curve["pairings"].value()),
              std::int64_t{curve["genus"]} == 1 ? R"(["eta-t","r-ate","eta","tate"])"
                                                : R"(["opt-eta","eta-t","eta","tate"])");
  }
  EXPECT_THAT(shell("pairbatch curves").out, HasSubstr("security: broken"));
}

// Scripts keep seeds in place of files, so this sequence must never change.
TEST_F(CommandsTest, ASeedAlwaysGivesTheSameRecords) {
  EXPECT_EQ(shell("pairbatch sample --curve e2-toy --count 2 --seed 010").out,
            R"({"p": ["1d7e", "0f77"], "q": ["1986", "13b1"]})"
            "\n"
            R"({"p": ["0844", "0fd9"], "q": ["0276", "0012"]})"
            "\n");
  EXPECT_THAT(shell("pairbatch sample --curve e2-239 --count 5000 --seed 1 | sha256sum").out,
              HasSubstr("2b5f0ec8bfffe7785a3d1a794ce2215b16aafa80db51ad92163dd48b849ddc71"));
  EXPECT_THAT(shell("pairbatch sample --curve e3-97 --count 5000 --seed 1 | sha256sum").out,
              HasSubstr("dfcfd6983030ec26587f46ed99258af445a8799ca4f49b2b5fffb8d509628bda"));
}

TEST_F(CommandsTest, SampleGivesTheShapeAskedForAndPairTakesAMix) {
  const auto shapes = [&](const std::string& shape) {
    return shell(
               "pairbatch sample --curve h2-79 --count 200 --seed 1 --shape " + shape +
               R"( | tee records | sed -E 's/\[[^],]*,[^],]*\]/d/g; s/\[[^]]*\]/g/g' | tr -cd 'dg\n' | sort -u)")
        .out;
  };
  for (const std::string shape : {"dd", "dg", "gd", "gg"}) EXPECT_EQ(shapes(shape), shape + "\n");
  EXPECT_EQ(shapes("mixed"), "dd\ndg\ngd\ngg\n");
  const Outcome outcome = shell("pairbatch pair --curve h2-79 --device cpu --check 0.1 -v records");
  EXPECT_EQ(outcome.status, 0);
  EXPECT_EQ(lines_of(outcome.out).size(), 200U);
  EXPECT_THAT(outcome.err,
              ::testing::AllOf(HasSubstr("and agrees"), HasSubstr("cpu computed 200")));
}

TEST_F(CommandsTest, WithoutASeedEverySampleDiffers) {
  const std::string command = "pairbatch sample --curve e2-239 --count 1";
  EXPECT_NE(shell(command).out, shell(command).out);
}

TEST_F(CommandsTest, TheDemoComputesThousandsInOneLaunchAndChecksThem) {
  const Outcome outcome = shell(
      "pairbatch sample --curve e2-239 --count 4096 -o pairs.jsonl && "
      "pairbatch pair --curve e2-239 --device cpu --batch 4096 --check 0.005 pairs.jsonl");
  EXPECT_EQ(outcome.status, 0);
  EXPECT_EQ(lines_of(outcome.out).size(), 4096U);
  EXPECT_THAT(outcome.err, ::testing::ContainsRegex(
                               "4,096 records in 1 launch on cpu .*recomputed [0-9]+ and agrees"));
}

TEST_F(CommandsTest, BenchReportsItsRateAndHowItWasMeasured) {
  const element report = json_from(
      "pairbatch bench --curve e2-toy --pairing tate --device cpu --engine bitsliced-portable "
      "--threads 1 --batch 512 --seconds 0.05 --unit --json");
  const double rate = report["pairings_per_second"];
  EXPECT_GT(rate, 0);
  EXPECT_GE(rate, double{report["median_pairings_per_second"]});
  EXPECT_NEAR(rate * double{report["units_per_pairing"]} * double{report["unit_seconds"]}, 1, 1e-4);
  EXPECT_GT(double{report["single_latency_seconds"]}, 0);
  EXPECT_EQ(std::int64_t{report["format_version"]}, 1);
  EXPECT_EQ(std::int64_t{report["records_per_round"]}, 512);
  EXPECT_EQ(std::string_view(report["pairing"]), "tate");
  EXPECT_EQ(std::string_view(report.at_pointer("/devices/0/engine")), "bitsliced-portable");
  EXPECT_THAT(shell("pairbatch bench --curve e2-toy --device cpu --seconds 0").out,
              HasSubstr("pairings a second"));
}

TEST_F(CommandsTest, WhatCannotRunExitsWithTwoAndSaysWhy) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"", "Subcommands"},
      {"frobnicate", "frobnicate"},
      {"pair", "--curve is required"},
      {"pair --curve e2-240", "the curves are"},
      {"pair --curve e2-toy --pairing weil", "has no pairing \"weil\""},
      {"pair --curve e2-toy --device cuda:99", "cannot use cuda:99: "},
      {"pair --curve e2-toy --device cpu --engine fast", "no engine \"fast\""},
      {"pair --curve e3-toy --device cpu --engine clmul", "no engine \"clmul\" for e3-toy"},
      {"pair --curve e2-toy --check 5", "from 0 to 1"},
      {"pair --curve e2-toy --threads -1", "not a whole number"},
      {"pair --curve e2-toy --format csv", "csv"},
      {"pair --curve e2-toy absent.jsonl", "cannot read absent.jsonl: No such file"},
      {"pair --curve e2-toy --device cpu .", "cannot read .: Is a directory"},
      {"sample --curve e2-toy --count 1e3", "not a whole number"},
      {"sample --curve e2-toy --count 1 --shape gg", "has no shape \"gg\""},
      {"sample --curve e2-toy --count 1 -o absent/file", "cannot write absent/file"},
      {"sample --curve e2-toy --count 1 >/dev/full", "No space left"},
      {"bench --curve e2-toy --seconds -1", "--seconds"},
  };
  for (const auto& [arguments, cause] : cases) {
    const Outcome outcome = shell("pairbatch " + arguments);
    EXPECT_EQ(outcome.status, 2) << arguments;
    EXPECT_EQ(outcome.out, "") << arguments;
    EXPECT_THAT(outcome.err, HasSubstr(cause)) << arguments;
  }
}

}  // namespace
}  // namespace pairbatch::testing
