#include "kernels/program/recorder.hpp"

#include <algorithm>
#include <iterator>
#include <memory>
#include <stdexcept>

namespace pairbatch::program {
namespace {

thread_local Recorder* current_recorder = nullptr;

bool is_constant(Value value) { return value <= one_value; }

}  // namespace

Graph Recorder::record(const std::function<void()>& formula) {
  Recorder recorder;
  const auto restore = [outer = current_recorder](Recorder*) { current_recorder = outer; };
  const std::unique_ptr<Recorder, decltype(restore)> guard(&recorder, restore);
  current_recorder = &recorder;

  Block main = recorder.record_block(0, [&](const std::vector<Value>&) {
    formula();
    return std::vector<Value>();
  });
  recorder.graph_.routines.push_back(std::move(main));
  recorder.graph_.value_count = static_cast<Value>(recorder.scope_of_value_.size());
  return std::move(recorder.graph_);
}

Recorder& Recorder::current() {
  if (current_recorder == nullptr) throw std::logic_error("a formula ran outside record()");
  return *current_recorder;
}

// A sum is known by its terms after cancellation, so (a + b) + c meets a + (b + c), and
// (a + b) + a is b. The node keeps the formula's own grouping, which shares partial sums.
Value Recorder::add(Value a, Value b) {
  const Terms left = terms_of(a);
  const Terms right = terms_of(b);
  Terms terms;
  std::ranges::set_symmetric_difference(left, right, std::back_inserter(terms));
  if (terms.empty()) return zero_value;
  if (terms.size() == 1) return terms.front();
  for (const Scope& scope : scopes_) {
    if (const auto known = scope.sums.find(terms); known != scope.sums.end()) return known->second;
  }

  Node node{.operation = {Opcode::sum}};
  for (const Value value : {a, b}) {
    if (is_constant(value)) {
      node.operation.bits ^= value;
    } else {
      node.operands.push_back(value);
    }
  }
  const Value sum = append(std::move(node), 1).front();
  scopes_.back().sums.emplace(terms, sum);
  terms_.emplace(sum, std::move(terms));
  return sum;
}

Value Recorder::multiply(Value a, Value b) {
  if (a > b) std::swap(a, b);
  if (a == zero_value) return zero_value;
  if (a == one_value) return b;
  if (a == b) return apply({Opcode::frobenius, 1}, {a});
  return apply({Opcode::product, 1}, {a, b});
}

Value Recorder::select(Value mask, Value if_set, Value if_clear) {
  if (is_constant(mask)) return mask == one_value ? if_set : if_clear;
  if (if_set == if_clear) return if_set;
  if (if_set == one_value && if_clear == zero_value) return mask;
  return apply({Opcode::select}, {mask, if_set, if_clear});
}

Value Recorder::apply(const Operation& operation, const std::vector<Value>& operands) {
  if (operands.size() == 1 && is_constant(operands.front())) {
    // 0 and 1 are their own squares and roots.
    return operation.opcode == Opcode::is_zero ? operands.front() ^ one_value : operands.front();
  }
  auto key = std::make_pair(operation, operands);
  for (const Scope& scope : scopes_) {
    if (const auto known = scope.expressions.find(key); known != scope.expressions.end()) {
      return known->second;
    }
  }
  const Value value = append({operation, materialise(operands)}, 1).front();
  scopes_.back().expressions.emplace(std::move(key), value);
  return value;
}

Value Recorder::apply_counted(int loop, const Operation& operation,
                              const std::vector<Value>& operands) {
  if (loop != innermost_scope()) {
    throw std::logic_error("only the innermost loop's counter can be used");
  }
  return append({operation, materialise(operands)}, 1).front();
}

void Recorder::write(const Operation& operation, Value value) {
  append({operation, materialise({value})}, 0);
}

std::uint32_t Recorder::intern(const std::vector<std::uint32_t>& words) {
  std::vector<std::uint32_t>& pool = graph_.constants;
  const auto offset =
      std::search(pool.begin(), pool.end(), words.begin(), words.end()) - pool.begin();
  if (offset == std::ssize(pool)) pool.insert(pool.end(), words.begin(), words.end());
  return static_cast<std::uint32_t>(offset);
}

std::vector<Value> Recorder::loop(std::uint32_t count, const std::vector<Value>& initial,
                                  const Body& body) {
  if (count == 0) return initial;
  Node node{.operation = {Opcode::loop, count}, .operands = materialise(initial)};
  node.body = record_block(initial.size(), body);
  return append(std::move(node), initial.size());
}

std::vector<Value> Recorder::call(RoutineKey key, const std::vector<Value>& arguments,
                                  const Body& body) {
  if (!routine_numbers_.contains(key)) {
    std::vector<Scope> callers = std::exchange(scopes_, {});  // a routine sees only its arguments
    Block routine = record_block(arguments.size(), body);
    scopes_ = std::move(callers);
    routine_numbers_.emplace(key, graph_.routines.size());
    graph_.routines.push_back(std::move(routine));
  }
  const std::uint32_t number = routine_numbers_.at(key);
  return append({{.opcode = Opcode::call, .offset = number}, materialise(arguments)},
                graph_.routines[number].results.size());
}

Block Recorder::record_block(std::size_t parameter_count, const Body& body) {
  scopes_.push_back({.id = ++scopes_opened_});
  std::vector<Value> parameters = new_values(parameter_count);
  std::vector<Value> results = materialise(body(parameters));
  for (const Value value : results) require_visible(value);
  Block block{std::move(parameters), std::move(scopes_.back().nodes), std::move(results)};
  scopes_.pop_back();
  return block;
}

std::vector<Value> Recorder::append(Node node, std::size_t result_count) {
  for (const Value value : node.operands) require_visible(value);
  node.defines = new_values(result_count);
  return scopes_.back().nodes.emplace_back(std::move(node)).defines;
}

std::vector<Value> Recorder::new_values(std::size_t count) {
  std::vector<Value> values(count);
  for (Value& value : values) {
    value = static_cast<Value>(scope_of_value_.size());
    scope_of_value_.push_back(innermost_scope());
  }
  return values;
}

// Gives 0 and 1 a node at each use: making them again is cheaper than holding a register.
std::vector<Value> Recorder::materialise(std::vector<Value> values) {
  for (Value& value : values) {
    if (is_constant(value)) value = append({{.opcode = Opcode::sum, .bits = value}}, 1).front();
  }
  return values;
}

void Recorder::require_visible(Value value) const {
  const auto owns = [&](const Scope& scope) { return scope.id == scope_of_value_.at(value); };
  if (std::ranges::none_of(scopes_, owns)) {
    throw std::logic_error("a value left its loop or entered a routine without being passed");
  }
}

Recorder::Terms Recorder::terms_of(Value value) const {
  if (value == zero_value) return {};
  const auto sum = terms_.find(value);
  return sum == terms_.end() ? Terms{value} : sum->second;
}

}  // namespace pairbatch::program
