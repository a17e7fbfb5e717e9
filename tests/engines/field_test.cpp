#include "tests/support/engines.hpp"
#include "tests/support/exercise.hpp"
#include "tests/support/ntl_field.hpp"

namespace pairbatch::testing {
namespace {

using NTL::GF2E;

GF2E from_words(const program::Polynomial& words) {
  NTL::GF2X sum;
  for (std::size_t i = 0; i < 32 * words.size(); ++i) {
    SetCoeff(sum, static_cast<long>(i), words[i / 32] >> i % 32 & 1);
  }
  return NTL::conv<GF2E>(sum);
}

GF2E squared(GF2E a, long times) {
  for (; times > 0; --times) sqr(a, a);
  return a;
}

// From the root of x, which is x^(2^(m-1)), and linearity. The engines use a closed form for it.
class Roots {
 public:
  [[nodiscard]] GF2E of(const GF2E& a) const {
    std::array<NTL::GF2X, 2> parts;
    for (long i = 0; i <= deg(rep(a)); ++i) {
      SetCoeff(parts.at(static_cast<std::size_t>(i % 2)), i / 2, coeff(rep(a), i));
    }
    GF2E root = NTL::conv<GF2E>(parts[0]) + NTL::conv<GF2E>(parts[1]) * root_of_x_;
    EXPECT_EQ(sqr(root), a);
    return root;
  }

 private:
  GF2E root_of_x_ = squared(from_words({2}), GF2E::degree() - 1);
};

using Expectations = std::vector<std::pair<const char*, GF2E>>;

Expectations expectations(const gf2m::BinaryField& field, const Roots& roots, const GF2E& a,
                          const GF2E& b, const GF2E& c) {
  const auto table = exercise_constants(field);
  GF2E polynomial;
  for (std::size_t i = 0; i < table.size(); ++i) {
    polynomial += from_words(table[i]) * power(a, static_cast<long>(i));
  }
  GF2E gathered;
  for (long i = exercise_exponent_bits(field) - 1; i >= 0; --i) {
    gathered = roots.of(gathered) + (IsOne(coeff(rep(b), i)) != 0 ? a : c);
  }
  std::array<GF2E, 3> rotated = {a, b, c};
  for (int round = 0; round < 2; ++round) {
    const auto [y, z, x] = rotated;
    rotated = {x, y, z * y + x * a};
  }
  NTL::GF2X masked;
  for (const long i : {1, 3, 4, 6}) SetCoeff(masked, i, coeff(rep(a), i));
  return {{"sum", a + b + c + 1},
          {"product", a * b},
          {"sum of products", a * c + b * c + b * b * a + c + 1},
          {"square", a * a},
          {"repeated square", squared(b, 5)},
          {"root", roots.of(a)},
          {"repeated root", roots.of(roots.of(roots.of(b)))},
          {"zero test", NTL::conv<GF2E>(IsZero(a))},
          {"select", IsOne(a) + IsZero(b) != 0 ? b : c},
          {"masked read", NTL::conv<GF2E>(masked)},
          {"constant", from_words(table[1])},
          {"indexed constants", polynomial},
          {"scalar bits", gathered},
          {"nested loops, x", rotated[0]},
          {"nested loops, y", rotated[1]},
          {"nested loops, z", rotated[2]},
          {"nested calls", power(power(a, 3) + b, 3) + b}};
}

class FieldTest : public EngineTest {};

TEST_P(FieldTest, EveryInstructionAgreesWithNtl) {
  const gf2m::BinaryField& field = curve().field;
  use_field(field);
  const Roots roots;
  DeviceWorker worker = load(exercise_program(field));
  const std::size_t count = engine().pace == Pace::interpreted
                                ? 31
                                : std::max<std::size_t>(worker.kernel().shape.lanes + 1, 300);
  const auto seed = static_cast<std::uint64_t>(field.degree());
  std::mt19937_64 random(seed);

  Bytes records;
  std::vector<Expectations> expected;
  for (std::size_t lane = 0; lane < count; ++lane) {
    const std::array inputs = {skewed_element(random), skewed_element(random),
                               skewed_element(random)};
    for (const GF2E& input : inputs) reference::append_big_endian(records, input);
    expected.push_back(expectations(field, roots, inputs[0], inputs[1], inputs[2]));
  }
  const Bytes results = worker.compute({}, records);

  std::span<const std::uint8_t> rest = results;
  for (std::size_t lane = 0; lane < count; ++lane) {
    for (const auto& [what, value] : expected[lane]) {
      ASSERT_EQ(reference::from_big_endian(rest.first(field.bytes())), rep(value))
          << what << " in lane " << lane << ", seed " << seed;
      rest = rest.subspan(field.bytes());
    }
  }
  EXPECT_TRUE(rest.empty());
}

INSTANTIATE_TEST_SUITE_P(
    , FieldTest,
    ::testing::ValuesIn(EngineTest::cases({"e2-toy", "e2-239", "e2-271", "e2-307", "e2-457",
                                           "e2-1223", "h2-toy", "h2-79", "h2-103", "h2-367"})),
    EngineTest::name);

}  // namespace
}  // namespace pairbatch::testing
