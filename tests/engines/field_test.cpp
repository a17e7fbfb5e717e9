#include "kernels/compiler/cost.hpp"
#include "kernels/compiler/fq.hpp"
#include "tests/support/engines.hpp"
#include "tests/support/exercise.hpp"
#include "tests/support/ntl_field.hpp"

namespace pairbatch::testing {
namespace {

template <class F>
class Judge {
 public:
  using Element = typename F::Element;
  using Expectations = std::vector<std::pair<const char*, Element>>;

  explicit Judge(const Field& field) : field_(field) {
    const program::Polynomial words = exercise_constant(field);
    Bytes bytes(field.bytes());
    for (std::size_t i = 0; i < bytes.size(); ++i) {
      bytes[bytes.size() - 1 - i] = static_cast<std::uint8_t>(words[i / 4] >> 8 * (i % 4));
    }
    constant_ = Raw<F>::decode(bytes).value();
  }

  [[nodiscard]] Expectations expectations(const Element& a, const Element& b,
                                          const Element& c) const {
    Element gathered;
    for (long i = exercise_exponent_bits(field_) - 1; i >= 0; --i) {
      gathered = root(gathered) + (IsZero(coeff(rep(b), i)) == 0 ? a : c);
    }
    std::array<Element, 3> rotated = {a, b, c};
    for (int round = 0; round < 2; ++round) {
      const auto [y, z, x] = rotated;
      rotated = {x, y, z * y + x * a};
    }
    Bytes lowest;
    Raw<F>::append(lowest, a);
    lowest = {static_cast<std::uint8_t>(lowest.back() & 0x5a)};
    return {{"sum", a + b + c + 1},
            {"product", a * b},
            {"sum of products", a * c + b * c + b * b * a + c + 1},
            {"signed sum", -a - b + c - 1},
            {"signed products", b - (a + 1) * (b + c) - c * (a + b) + (a - c) * (a + c + 1)},
            {"multiples", 2 * a - 3 * b * c + 2 * (a + b) * (a - c) - 2},
            {"negative square", -c * c},
            {"Frobenius map", power(a, F::p)},
            {"repeated Frobenius map", power(b, NTL::power_long(F::p, 5))},
            {"root", root(a)},
            {"repeated root", root(root(root(b)))},
            {"zero test", NTL::conv<Element>(IsZero(a))},
            {"select", IsZero(a + 1) + IsZero(b) != 0 ? b : c},
            {"masked read", Raw<F>::decode(lowest).value()},
            {"constant", constant_},
            {"a short constant in a loop", Raw<F>::decode(Bytes{0x14}).value() * (a * a + a + 1)},
            {"scalar bits", gathered},
            {"nested loops, x", rotated[0]},
            {"nested loops, y", rotated[1]},
            {"nested loops, z", rotated[2]},
            {"nested calls", power(power(a, 3) + b, 3) + b}};
  }

 private:
  // From the root of x, which is x^(p^(m-1)), and linearity.
  [[nodiscard]] Element root(const Element& a) const {
    Element sum;
    for (long residue = F::p - 1; residue >= 0; --residue) {
      typename F::PrimePolynomial part;
      for (long i = residue; i <= deg(rep(a)); i += F::p)
        SetCoeff(part, i / F::p, coeff(rep(a), i));
      sum = sum * root_of_x_ + NTL::conv<Element>(part);
    }
    EXPECT_EQ(power(sum, F::p), a);
    return sum;
  }

  Field field_;
  Element constant_;
  Element root_of_x_ = power(NTL::conv<Element>(reference::sum_of<F>({{1, 1}})),
                             NTL::power_ZZ(F::p, Element::degree() - 1));
};

class FieldTest : public EngineTest {
 protected:
  template <class F>
  void exercise() {
    const Field& field = curve().field;
    const Judge<F> judge(field);
    PlanWorker worker = load(exercise_program(field));
    const std::size_t count = engine().pace == Pace::interpreted
                                  ? 31
                                  : std::max<std::size_t>(worker.kernel().shape.lanes + 1, 300);
    const auto seed = static_cast<std::uint64_t>(field.degree());
    std::mt19937_64 random(seed);

    Bytes records;
    std::vector<typename Judge<F>::Expectations> expected;
    for (std::size_t lane = 0; lane < count; ++lane) {
      const std::array inputs = {skewed_element<F>(random), skewed_element<F>(random),
                                 skewed_element<F>(random)};
      for (const auto& input : inputs) Raw<F>::append(records, input);
      expected.push_back(judge.expectations(inputs[0], inputs[1], inputs[2]));
    }
    const Bytes results = worker.compute({}, records);

    std::span<const std::uint8_t> rest = results;
    for (std::size_t lane = 0; lane < count; ++lane) {
      for (const auto& [what, value] : expected[lane]) {
        ASSERT_EQ(Raw<F>::decode(rest.first(field.bytes())), value)
            << what << " in lane " << lane << ", seed " << seed;
        rest = rest.subspan(field.bytes());
      }
    }
    EXPECT_TRUE(rest.empty());
  }
};

TEST_P(FieldTest, EveryInstructionAgreesWithNtl) {
  in_any_field(curve().field, [this]<class F>(F) { exercise<F>(); });
}

// Each record has one byte that is not 0, so that every digit meets every value in turn.
TEST_P(FieldTest, BytesAreToldApartAndOnlyElementsAreInTheField) {
  const Field& field = curve().field;
  const std::uint32_t width = field.bytes();
  PlanWorker worker = load(program::trace(field, width, 2, [&] {
    program::write_byte(0, program::is_in_field(0).bit);
    program::write_byte(1, select(program::byte_equals(width - 1, 2), program::byte_constant(0xdb),
                                  program::byte_constant(3)));
  }));
  Bytes records;
  Bytes expected;
  for (std::uint32_t place = 0; place < width; ++place) {
    for (const int byte : {1, 2, 3, 5, 7, 0x0a, 0x0c, 0x66, 0x30, 0x50, 0x80, 0xc0}) {
      if (engine().pace == Pace::interpreted && place > 0 && place + 1 < width) continue;
      Bytes record(width);
      record[place] = static_cast<std::uint8_t>(byte);
      records.insert(records.end(), record.begin(), record.end());
      const bool decodes =
          in_any_field(field, [&]<class F>(F) { return Raw<F>::decode(record).has_value(); });
      expected.push_back(decodes ? 1 : 0);
      expected.push_back(record.back() == 2 ? 0xdb : 3);
    }
  }
  EXPECT_EQ(worker.compute({}, records), expected);
}

INSTANTIATE_TEST_SUITE_P(, FieldTest,
                         ::testing::ValuesIn(EngineTest::cases(
                             {"e2-toy", "e2-239", "e2-271", "e2-307", "e2-457", "e2-1223", "e3-toy",
                              "e3-97", "e3-127", "e3-193", "e3-509", "h2-toy", "h2-79", "h2-103",
                              "h2-367", "tz2-157", "tz3-43", "h5-89", "h7-29"})),
                         EngineTest::name);

INSTANTIATE_TEST_SUITE_P(Own, FieldTest, ::testing::ValuesIn(EngineTest::user_curve_cases()),
                         EngineTest::name);

using LongRunTest = EngineTest;

// On a CPU, clmul takes a run of m/5 or more through a matrix. Roots are judged by squaring back.
TEST_P(LongRunTest, RunsOfSquaresAndRootsAroundTheThresholdAgreeWithNtl) {
  const Field& field = curve().field;
  const std::uint32_t width = field.bytes();
  const int m = field.degree();
  in_any_field(field, [&]<class F>(F) {
    std::mt19937_64 random(static_cast<std::uint64_t>(m));
    for (const int run : {m / 5 - 1, m / 5, m / 2, m - 1}) {
      PlanWorker worker = load(program::trace(field, width, 2 * width, [&] {
        program::write(0, width, frobenius(program::read(0, width), run));
        program::write(width, width, frobenius(program::read(0, width), -run));
      }));
      Bytes records;
      for (int lane = 0; lane < 9; ++lane) Raw<F>::append(records, skewed_element<F>(random));
      const Bytes results = worker.compute({}, records);
      const auto element = [&](const Bytes& bytes, std::size_t index) {
        return Raw<F>::decode(std::span(bytes).subspan(index * width, width)).value();
      };
      for (std::size_t lane = 0; lane < 9; ++lane) {
        const NTL::ZZ exponent = NTL::power_ZZ(F::p, run);
        ASSERT_EQ(element(results, 2 * lane), power(element(records, lane), exponent)) << run;
        ASSERT_EQ(power(element(results, 2 * lane + 1), exponent), element(records, lane)) << run;
      }
    }
  });
}

std::vector<EngineTest::ParamType> long_run_cases() {
  return EngineTest::cases({"e2-239", "e2-271", "e2-1223"},
                           [](const Engine& engine, const pairing::Curve&) {
                             return engine.variant.starts_with("clmul-");
                           });
}

INSTANTIATE_TEST_SUITE_P(, LongRunTest, ::testing::ValuesIn(long_run_cases()), EngineTest::name);

using DigitwiseTest = EngineTest;

// Every digit is p - 1, so no column can be larger.
TEST_P(DigitwiseTest, TheLongestSumOfProductsDoesNotOverflow) {
  const Field& field = curve().field;
  const std::uint32_t width = field.bytes();
  constexpr std::uint32_t terms = program::op::Sum::most_terms;
  const program::Program sum = program::trace(field, (terms + 1) * width, width, [&] {
    program::Fq total = 0;
    for (std::uint32_t i = 0; i < terms; ++i)
      total = total + program::read(i * width, width) * program::read((i + 1) * width, width);
    program::write(0, width, total);
  });
  ASSERT_EQ(cost_of(sum).reductions, 1U);
  Bytes element(width, static_cast<std::uint8_t>((field.characteristic() - 1) * 0x11));
  element.front() &= field.top_bits();
  Bytes record;
  for (std::uint32_t i = 0; i <= terms; ++i)
    record.insert(record.end(), element.begin(), element.end());
  const Bytes result = load(sum).compute({}, record);
  in_any_field(field, [&]<class F>(F) {
    EXPECT_EQ(Raw<F>::decode(result), sqr(Raw<F>::decode(element).value()) * long{terms});
  });
}

INSTANTIATE_TEST_SUITE_P(, DigitwiseTest,
                         ::testing::ValuesIn(EngineTest::cases({"h5-89", "h7-29"})),
                         EngineTest::name);

}  // namespace
}  // namespace pairbatch::testing
