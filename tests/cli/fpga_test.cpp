// What is particular to the FPGA devices. Their arithmetic is tested with the other engines.

#include <gmock/gmock.h>
#include <simdjson.h>

#include "fpga-port/microcode/assembler.hpp"
#include "host/devices/fpga/fpga_image.hpp"
#include "host/runtime/names.hpp"
#include "kernels/compiler/fq.hpp"
#include "tests/support/full_run.hpp"
#include "tests/support/shell.hpp"

namespace pairbatch::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;

fpga::Core core_of(const char* curve) {
  return {curve_named(curve).field, fpga::Core::usual_digit};
}

class FpgaTest : public ShellTest {
 protected:
  void need(const char* device) {
    ShellTest::SetUp();
    const DeviceInfo info = devices_of_kind(device).front().info;
    if (!info.available) GTEST_SKIP() << info.reason;
  }

  void expect_refusal(const std::string& command, const std::string& cause) {
    const Outcome outcome = shell(command);
    EXPECT_EQ(outcome.status, 2) << command;
    EXPECT_EQ(outcome.out, "") << command;
    EXPECT_THAT(outcome.err, HasSubstr(cause)) << command;
  }

  simdjson::dom::element bench(const std::string& arguments) {
    return parser_.parse(shell("pairbatch bench --json --seconds 0 " + arguments).out).value();
  }

 private:
  simdjson::dom::parser parser_;
};

TEST_F(FpgaTest, TheKernelIsOneFileThatIsAlsoValidCpp) {
  for (const std::string curve : {"h2-367", "e3-193"}) {
    const Outcome outcome = shell("pairbatch-fpga kernel --curve " + curve +
                                  " | c++ -std=c++14 -fsyntax-only -x c++ -");
    EXPECT_EQ(outcome.status, 0) << outcome.err;
  }
}

TEST_F(FpgaTest, WhatCannotBeBuiltIsRefusedWithItsCause) {
  expect_refusal("pairbatch-fpga kernel --curve e2-239 --digit 33", "from 1 to 32");
  expect_refusal("pairbatch-fpga microcode --curve bn254", "no prime fields");
  expect_refusal("pairbatch-fpga microcode --curve e2-239 --shape gg", "has no shape");
  expect_refusal("pairbatch pair --curve e2-toy --device cpu --image a",
                 "only for the devices fpga");
}

TEST(Microcode, AProgramThatOutgrowsTheStoreIsRefused) {
  const fpga::Core core = core_of("e2-toy");
  const auto chain_of = [&](int products) {
    return program::trace(core.field, 2, 2, [&] {
      program::Fq a = program::read(0, 2);
      for (int i = 0; i < products; ++i) a = a * frobenius(a, 2);
      program::write(0, 2, a);
    });
  };
  EXPECT_GT(assemble(core, chain_of(500)).size(), 1500U);
  EXPECT_THROW(assemble(core, chain_of(3000)), std::length_error);
}

TEST_F(FpgaTest, EveryPairingFitsTheMicrocodeStore) {
  for (const pairing::Curve& curve : pairing::named_curves()) {
    if (!curve.has_signatures() || curve.has_standards) continue;
    for (const pairing::Pairing pairing : curve.pairings()) {
      const Outcome outcome =
          shell("pairbatch-fpga microcode --curve " + curve.name + " --pairing " +
                std::string(name_of(pairing)) + (curve.genus() == 2 ? " --shape gg" : ""));
      EXPECT_EQ(outcome.status, 0) << curve.name << ": " << outcome.err;
      EXPECT_THAT(outcome.out, HasSubstr("\n3a000\n")) << "the word that halts";
    }
  }
}

class FpgaEmulatorTest : public FpgaTest {
 protected:
  void SetUp() override { need("fpga-emu"); }

  static std::string pair_with(const std::string& image, const std::string& curve = "e3-toy") {
    return "pairbatch pair -v --device fpga-emu --image " + image + " --curve " + curve +
           " $VECTORS/" + curve + ".jsonl";
  }
};

// The emulator only warns of an attribute that it does not know, and then computes something else.
TEST_F(FpgaEmulatorTest, IntelsFrontEndKnowsEveryAttribute) {
  for (const char* curve : {"e2-239", "e3-97"}) {
    EXPECT_THAT(fpga::build_for_emulator(image_source(core_of(curve))).log,
                Not(HasSubstr("warning")));
  }
  EXPECT_THAT(fpga::build_for_emulator("__kernel __attribute__((planted)) void k() {}").log,
              HasSubstr("warning: unknown attribute"));
}

TEST_F(FpgaEmulatorTest, AnImageRunsWithItsOwnDigitAndNoCompiler) {
  ASSERT_EQ(shell("pairbatch-fpga emulator-image --curve e3-toy --digit 3 -o image").status, 0);
  const Outcome outcome = shell("PAIRBATCH_CACHE_DIR= " + pair_with("image"));
  EXPECT_EQ(outcome.out,
            shell("pairbatch pair --device cpu --curve e3-toy $VECTORS/e3-toy.jsonl").out);
  EXPECT_THAT(outcome.err, AllOf(HasSubstr("fpga-emu (serial-3, emulated)"),
                                 Not(HasSubstr("compiling")), Not(HasSubstr("a second"))));
  expect_refusal(pair_with("image", "e2-toy"), "is for a curve over GF(3)[x]/(x^11 + x^2 + 2)");
}

TEST_F(FpgaEmulatorTest, AnImageOfAnythingElseIsRefused) {
  std::string older = image_source(core_of("e3-toy"));
  char& hash_digit = older.at(older.find(" GF(3)") - 1);
  hash_digit = hash_digit == '0' ? '1' : '0';
  put("older", fpga::build_for_emulator(older).image);
  put("foreign", fpga::build_for_emulator("__kernel void k() {}").image);
  put("junk", "not an image");
  expect_refusal(pair_with("older"), "source hash of another version");
  expect_refusal(pair_with("foreign"), "foreign is not an image of pairbatch's kernel");
  expect_refusal(pair_with("junk"), "junk is not an image");
  expect_refusal(pair_with("absent"), "cannot read an image from absent");
}

TEST_F(FpgaEmulatorTest, ItsTimeIsNeverGivenAsARate) {
  const simdjson::dom::element report = bench("--curve e2-toy --device fpga-emu");
  EXPECT_EQ(std::string_view(report["kind"]), "emulated");
  EXPECT_THAT(simdjson::minify(report), Not(HasSubstr("pairings_per_second")));
  EXPECT_THAT(shell("pairbatch bench --curve e2-toy --device fpga-emu --seconds 0").out,
              AllOf(HasSubstr("says nothing of an FPGA"), Not(HasSubstr("a second"))));
  expect_refusal("pairbatch bench --curve e2-toy --device cpu,fpga-emu", "cannot be timed with");
}

class FpgaSimulatorTest : public FpgaTest {
 protected:
  void SetUp() override { need("fpga-sim"); }
};

class SlowSimulatorTest : public FpgaSimulatorTest, public ::testing::WithParamInterface<bool> {};

// Cycles are exact, so this judges no clock. The multiplier alone needs 23 for each product.
TEST_P(SlowSimulatorTest, TheMultiplierIsNearlyAlwaysBusyInOptimalEta) {
  const simdjson::dom::element report = bench("--curve h2-367 --shape gg --device fpga-sim");
  EXPECT_EQ(std::string_view(report["kind"]), "simulated");
  EXPECT_THAT(simdjson::minify(report), Not(HasSubstr("second")));
  EXPECT_GT(double{report["cycles_per_pairing"]}, 20'311 * 23);
  EXPECT_LT(double{report["cycles_per_pairing"]}, 20'311 * 23 / 0.95);
}

INSTANTIATE_TEST_SUITE_P(, SlowSimulatorTest, ::testing::ValuesIn(only_in_the_full_run()));
GTEST_ALLOW_UNINSTANTIATED_PARAMETERIZED_TEST(SlowSimulatorTest);

// Without one, each of the loop's roots would take m - 1 squares.
TEST(FpgaCoreTest, ABinaryFieldHasARootUnitWheneverItsProgramsTakeRoots) {
  EXPECT_TRUE(fpga::Core(Field::binary(239, {36}), 16).has_root_unit());
  EXPECT_FALSE(Field::binary(163, {7, 6, 3}).has_root_instruction());
  EXPECT_FALSE(fpga::Core(Field::binary(163, {7, 6, 3}), 16).has_root_unit());
}

TEST_F(FpgaSimulatorTest, ItsCyclesAreLabelledAndItsToolsExplained) {
  const std::string pair = "pair -v --curve e2-toy --device fpga-sim $VECTORS/e2-toy.jsonl";
  EXPECT_THAT(shell("pairbatch " + pair).err,
              AllOf(HasSubstr("simulated cycles each"), Not(HasSubstr("a second"))));
  expect_refusal("cp $(which pairbatch) . && PATH=/nowhere ./pairbatch " + pair,
                 "verilator is not on PATH");
  put("verilator", "#!/bin/sh\necho out of order >&2; exit 1");
  expect_refusal("chmod +x verilator; PATH=$PWD:$PATH pairbatch " + pair,
                 "Verilator failed:\nout of order");
}

}  // namespace
}  // namespace pairbatch::testing
