// The montgomery engine at the ends of its range, with no spare top bit, and where the wide layout
// has the least room that it allows.

#include <gtest/gtest.h>

#include "host/runtime/names.hpp"
#include "tests/emulators/emulated_cpu.hpp"
#include "tests/support/exercise.hpp"
#include "tests/support/prime_formulas.hpp"

namespace pairbatch::testing {
namespace {

using OtherPrimesTest = ::testing::TestWithParam<int>;

TEST_P(OtherPrimesTest, RandomFormulasAgreeWithGmpInBothLayouts) {
  for (const char* layout : {"montgomery-portable", "montgomery-ifma"}) {
    SCOPED_TRACE(layout);
    const auto cpu = std::make_shared<DeviceEngine>(open_emulated_cpu({.threads = 1}), layout);
    cpu->packs_small_launches = false;
    expect_prime_field_right(cpu, field_of_largest_prime(GetParam()), 40);
  }
}

// Each has the least room that the layout allows, or the most.
TEST(ChainedEngine, RandomFormulasAgreeWithGmpAtTheEndsOfItsRange) {
  for (const int bits : {255, 382}) {
    const auto card =
        std::make_shared<DeviceEngine>(find_cuda_devices().front().open({}), "chained");
    card->packs_small_launches = false;
    const Field& field = field_of_largest_prime(bits);
    expect_prime_field_right(card, field, 40);
    const FoundDevice cpu = device_named("cpu");
    for (const std::string& variant : variants_for(cpu.info, field)) {
      if (!variant.starts_with("chained") && variant != "montgomery-avx2-packed") continue;
      SCOPED_TRACE(variant);
      expect_prime_field_right(std::make_shared<DeviceEngine>(cpu.open({}), variant), field, 40);
    }
  }
}

INSTANTIATE_TEST_SUITE_P(, OtherPrimesTest, ::testing::Values(160, 249, 256, 512),
                         ::testing::PrintToStringParamName());

}  // namespace
}  // namespace pairbatch::testing
