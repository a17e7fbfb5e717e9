// Random formulas, run once through the tracer and an engine and once directly on NTL.
// They reach the corners of the optimiser and the allocator that no real formula happens to.

#include "kernels/compiler/fq.hpp"
#include "tests/support/engines.hpp"
#include "tests/support/ntl_field.hpp"

namespace pairbatch::testing {
namespace {

using program::Fq;

constexpr std::size_t variable_count = 6;

template <class Element>
struct Variables {
  std::array<Element, variable_count> at;

  auto& parts() { return at; }
};

enum class Kind {
  add,
  subtract,
  multiply,
  add_one,
  negate,
  copy,
  set,
  square,
  root,
  select,
  loop,
  call,
  count
};

struct Statement {
  Kind kind;
  std::size_t target, a, b;
  std::vector<Statement> body;
};

std::vector<Statement> random_block(std::mt19937_64& random, int depth) {
  std::vector<Statement> block(1 + random() % 14);
  for (Statement& statement : block) {
    const auto kinds = static_cast<std::uint64_t>(Kind::count);
    const std::uint64_t drawn = random() % (kinds + 4);  // the surplus goes to the first kinds
    statement = {static_cast<Kind>(drawn % kinds), random() % variable_count,
                 random() % variable_count, random() % variable_count};
    if (statement.kind == Kind::loop && depth < 3) statement.body = random_block(random, depth + 1);
  }
  return block;
}

// Returns its arguments out of order, one of them twice, and ignores one.
template <class Element>
Variables<Element> shuffle(const Variables<Element>& v) {
  return {{v.at[1], v.at[0], v.at[2] * v.at[3] + v.at[0], v.at[1], Element(1), v.at[4]}};
}

struct Traced {
  using Element = Fq;
  static Fq root_of(Fq a) { return root(a); }
  static Fq zero_or(Fq test, Fq a, Fq b) { return select(is_zero(test), a, b); }
  static Variables<Fq> call(const Variables<Fq>& v) { return program::call(shuffle<Fq>, v); }
  static void loop(int count, Variables<Fq>& v, const std::function<void()>& body) {
    program::repeat(count, std::tie(v), body);
  }
};

template <class F>
struct Direct {
  using Element = typename F::Element;
  static Element root_of(const Element& a) {
    return power(a, NTL::power_long(F::p, Element::degree() - 1));
  }
  static Element zero_or(const Element& test, const Element& a, const Element& b) {
    return IsZero(test) != 0 ? a : b;
  }
  static Variables<Element> call(const Variables<Element>& v) { return shuffle(v); }
  static void loop(int count, Variables<Element>& /*v*/, const std::function<void()>& body) {
    for (int i = 0; i < count; ++i) body();
  }
};

template <class Way>
void execute(const std::vector<Statement>& block, Variables<typename Way::Element>& v) {
  using Element = typename Way::Element;
  for (const Statement& statement : block) {
    const Element a = v.at[statement.a];
    const Element b = v.at[statement.b];
    Element& target = v.at[statement.target];
    const auto number = static_cast<int>(statement.a);
    const auto run_body = [&] {
      // The loop carries every variable, so these are captured from outside it.
      Way::loop(number % 4, v, [&] {
        execute<Way>(statement.body, v);
        if (statement.b % 2 == 0) target = target + b;
      });
    };
    if (statement.kind == Kind::add) target = a + b;
    if (statement.kind == Kind::subtract) target = a - b;
    if (statement.kind == Kind::negate) target = -a;
    if (statement.kind == Kind::add_one) target = a + 1;
    if (statement.kind == Kind::multiply) target = a * b;
    if (statement.kind == Kind::copy) target = a;
    if (statement.kind == Kind::set) target = Element(number - 2);
    if (statement.kind == Kind::square) target = a * a;
    if (statement.kind == Kind::root) target = Way::root_of(a);
    if (statement.kind == Kind::select) target = Way::zero_or(target, a, b);
    if (statement.kind == Kind::loop) run_body();
    if (statement.kind == Kind::call) v = Way::call(v);
  }
}

class RandomFormulaTest : public EngineTest {
 protected:
  template <class F>
  void compare();
};

template <class F>
void RandomFormulaTest::compare() {
  const Field& field = curve().field;
  const std::uint32_t width = field.bytes();
  for (std::uint64_t seed = 0; seed < (engine().label == "cpu" ? 1500U : 100U); ++seed) {
    std::mt19937_64 random(seed);
    const std::vector<Statement> formula = random_block(random, 0);
    const auto outputs = static_cast<std::uint32_t>(1 + random() % variable_count);
    PlanWorker worker = load(program::trace(field, width * variable_count, width * outputs, [&] {
      Variables<Fq> v;
      for (std::uint32_t i = 0; i < variable_count; ++i) v.at[i] = program::read(width * i, width);
      execute<Traced>(formula, v);
      for (std::uint32_t i = 0; i < outputs; ++i) program::write(width * i, width, v.at[i]);
    }));

    Bytes records;
    Bytes expected;
    for (int lane = 0; lane < 8; ++lane) {
      Variables<typename F::Element> v;
      for (auto& input : v.at) Raw<F>::append(records, input = skewed_element<F>(random));
      execute<Direct<F>>(formula, v);
      for (std::uint32_t i = 0; i < outputs; ++i) Raw<F>::append(expected, v.at[i]);
    }
    ASSERT_EQ(worker.compute({}, records), expected) << "seed " << seed;
  }
}

TEST_P(RandomFormulaTest, OptimisedProgramsKeepTheirMeaning) {
  in_field(curve().field, [this]<class F>(F) { compare<F>(); });
}

INSTANTIATE_TEST_SUITE_P(, RandomFormulaTest,
                         ::testing::ValuesIn(EngineTest::cases({"e2-toy", "e3-toy"})),
                         EngineTest::name);

}  // namespace
}  // namespace pairbatch::testing
