// Builds the graph of a formula while it runs, folding constants and merging equal
// subexpressions on the way. Formulas reach it through fq.hpp.
#pragma once

#include <functional>
#include <map>
#include <utility>
#include <vector>

#include "kernels/program/graph.hpp"

namespace pairbatch::program {

// These two values need no node, and belong to every recording.
inline constexpr Value zero_value = 0;
inline constexpr Value one_value = 1;

class Recorder {
 public:
  using Body = std::function<std::vector<Value>(const std::vector<Value>& parameters)>;
  using RoutineKey = void (*)();

  // Runs the formula with a new recorder as this thread's current one.
  static Graph record(const std::function<void()>& formula);
  static Recorder& current();

  Value add(Value a, Value b);
  Value multiply(Value a, Value b);
  Value select(Value mask, Value if_set, Value if_clear);

  // Any other operation with one result.
  Value apply(const Operation& operation, const std::vector<Value>& operands);
  void write(const Operation& operation, Value value);

  // Returns the offset of the words among the program's constants.
  std::uint32_t intern(const std::vector<std::uint32_t>& words);

  // An operation that depends on the counter of the innermost loop, which must be `loop`.
  Value apply_counted(int loop, const Operation& operation, const std::vector<Value>& operands);
  [[nodiscard]] int innermost_scope() const { return scopes_.back().id; }

  std::vector<Value> loop(std::uint32_t count, const std::vector<Value>& initial, const Body& body);

  // The body is recorded only the first time that its key is seen.
  std::vector<Value> call(RoutineKey key, const std::vector<Value>& arguments, const Body& body);

 private:
  using Terms = std::vector<Value>;  // sorted; none is itself a sum

  struct Scope {
    int id = 0;
    std::vector<Node> nodes;
    std::map<std::pair<Operation, std::vector<Value>>, Value> expressions;
    std::map<Terms, Value> sums;
  };

  Recorder() = default;

  Block record_block(std::size_t parameter_count, const Body& body);
  std::vector<Value> append(Node node, std::size_t result_count);
  std::vector<Value> new_values(std::size_t count);
  std::vector<Value> materialise(std::vector<Value> values);
  void require_visible(Value value) const;
  [[nodiscard]] Terms terms_of(Value value) const;

  Graph graph_;
  std::vector<Scope> scopes_;
  int scopes_opened_ = 0;
  std::vector<int> scope_of_value_ = {0, 0};
  std::map<Value, Terms> terms_;
  std::map<RoutineKey, std::uint32_t> routine_numbers_;
};

}  // namespace pairbatch::program
