#include "tests/support/engines.hpp"
#include "tests/support/prime_formulas.hpp"

namespace pairbatch::testing {
namespace {

using PrimeFieldTest = EngineTest;

TEST_P(PrimeFieldTest, RandomFormulasAgreeWithGmp) {
  expect_prime_field_right(opened(), curve().field, engine().pace == Pace::interpreted ? 1 : 40);
}

INSTANTIATE_TEST_SUITE_P(, PrimeFieldTest,
                         ::testing::ValuesIn(EngineTest::cases({"bls12-381", "bn254"})),
                         EngineTest::name);

}  // namespace
}  // namespace pairbatch::testing
