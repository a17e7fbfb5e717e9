#include "kernels/compiler/tracer.hpp"

#include <algorithm>
#include <memory>
#include <stdexcept>

namespace pairbatch::program {
namespace {

thread_local Tracer* current_tracer = nullptr;

// In GF(p), coefficients would otherwise grow without end through a chain of products or sums.
constexpr int largest_carried_coefficient = 16;

Tracer::Multiples each_once(const std::vector<Value>& values) {
  Tracer::Multiples multiples;
  for (const Value value : values) multiples.push_back({value});
  return multiples;
}

}  // namespace

Graph Tracer::trace(const Field& field, const std::function<void()>& formula) {
  Tracer tracer(field);
  const auto restore = [outer = current_tracer](Tracer*) { current_tracer = outer; };
  const std::unique_ptr<Tracer, decltype(restore)> guard(&tracer, restore);
  current_tracer = &tracer;

  Block main = tracer.trace_block(0, [&](const Multiples&) {
    formula();
    return Multiples();
  });
  tracer.graph_.characteristic = field.characteristic();
  tracer.graph_.routines.push_back(std::move(main));
  tracer.graph_.value_count = static_cast<Value>(tracer.scope_of_value_.size());
  return std::move(tracer.graph_);
}

Tracer& Tracer::current() {
  if (current_tracer == nullptr) throw std::logic_error("a formula ran outside trace()");
  return *current_tracer;
}

// A sum is known by its terms after cancellation, so (a + b) + c meets a + (b + c), and
// (a + b) - a is b. The node keeps the formula's own grouping, which shares partial sums.
Multiple Tracer::add(Multiple a, Multiple b) {
  Terms terms;
  add_terms(terms, a);
  add_terms(terms, b);
  if (terms.empty()) return {one_value, 0};
  if (terms.size() == 1) return {terms.begin()->first, terms.begin()->second};
  for (const Scope& scope : scopes_) {
    if (const auto known = scope.sums.find(terms); known != scope.sums.end()) return known->second;
  }

  const Value sum = append_sum({a, b});
  const auto is_large = [](const auto& term) {
    return std::abs(term.second) > largest_carried_coefficient;
  };
  if (std::ranges::none_of(terms, is_large)) terms_.emplace(sum, terms);
  for (const int sign : {1, -1}) {
    Terms signed_terms;
    add_terms(signed_terms, {sum, sign});
    scopes_.back().sums.emplace(std::move(signed_terms), Multiple{sum, sign});
  }
  return {sum};
}

Multiple Tracer::multiply(Multiple a, Multiple b) {
  a = reduced(a);
  b = reduced(b);
  if (a.value > b.value) std::swap(a, b);
  if (a.is_integer()) return b * a.coefficient;
  if (std::abs(a.coefficient * b.coefficient) > largest_carried_coefficient) {
    a = settled(a);
    b = settled(b);
  }
  if (a == b && field_.characteristic() == 2) return power({1}, a);
  return apply(op::Sum{.products = 1}, {{a.value}, {b.value}}) * (a.coefficient * b.coefficient);
}

Multiple Tracer::select(Multiple mask, Multiple if_set, Multiple if_clear) {
  mask = reduced(mask);
  if_set = reduced(if_set);
  if_clear = reduced(if_clear);
  if (mask.is_integer()) return mask.coefficient != 0 ? if_set : if_clear;
  if (if_set == if_clear) return if_set;
  if (if_set.is_integer() && if_clear.coefficient == 0) return mask * if_set.coefficient;
  return apply(op::Select(), {mask, if_set, if_clear});
}

Multiple Tracer::is_zero(Multiple a) {
  a = reduced(a);
  if (a.is_integer()) return {one_value, a.coefficient == 0 ? 1 : 0};
  return apply(op::IsZero(), {{a.value}});
}

Multiple Tracer::power(op::Frobenius operation, Multiple a) {
  a = reduced(a);
  return a.is_integer() || field_.is_prime() ? a : apply(operation, {{a.value}}) * a.coefficient;
}

Multiple Tracer::apply(const Operation& operation, const Multiples& operands) {
  auto key = std::make_pair(operation, operands);
  for (const Scope& scope : scopes_) {
    if (const auto known = scope.expressions.find(key); known != scope.expressions.end()) {
      return {known->second};
    }
  }
  const Value value = append({{operation}, materialise(operands)}, 1).front();
  scopes_.back().expressions.emplace(std::move(key), value);
  return {value};
}

Multiple Tracer::apply_counted(int loop, const Operation& operation, const Multiples& operands) {
  if (loop != innermost_scope()) {
    throw std::logic_error("only the innermost loop's counter can be used");
  }
  return {append({{operation}, materialise(operands)}, 1).front()};
}

void Tracer::write(const op::Write& operation, Multiple value) {
  append({{operation}, materialise({value})}, 0);
}

std::uint32_t Tracer::intern(const std::vector<std::uint32_t>& words) {
  Storage<std::uint32_t>& pool = graph_.constants;
  const auto offset =
      std::search(pool.begin(), pool.end(), words.begin(), words.end()) - pool.begin();
  if (offset == std::ssize(pool)) pool.insert(pool.end(), words.begin(), words.end());
  return static_cast<std::uint32_t>(offset);
}

Tracer::Multiples Tracer::loop(std::uint32_t count, const Multiples& initial, const Body& body) {
  if (count == 0) return initial;
  Node node{{op::Loop{count}}, materialise(initial)};
  node.body = trace_block(initial.size(), body);
  return each_once(append(std::move(node), initial.size()));
}

Tracer::Multiples Tracer::call(const RoutineKey& key, const Multiples& arguments,
                               const Body& body) {
  if (!routine_numbers_.contains(key)) {
    std::vector<Scope> callers = std::exchange(scopes_, {});  // a routine sees only its arguments
    Block routine = trace_block(arguments.size(), body);
    scopes_ = std::move(callers);
    routine_numbers_.emplace(key, graph_.routines.size());
    graph_.routines.push_back(std::move(routine));
  }
  const std::uint32_t number = routine_numbers_.at(key);
  if (graph_.routines[number].results.size() == 1) return {apply(op::Call{number}, arguments)};
  return each_once(
      append({{op::Call{number}}, materialise(arguments)}, graph_.routines[number].results.size()));
}

Block Tracer::trace_block(std::size_t parameter_count, const Body& body) {
  scopes_.push_back({.id = ++scopes_opened_});
  std::vector<Value> parameters = new_values(parameter_count);
  std::vector<Value> results = materialise(body(each_once(parameters)));
  for (const Value value : results) require_visible(value);
  Block block{std::move(parameters), std::move(scopes_.back().nodes), std::move(results)};
  scopes_.pop_back();
  return block;
}

std::vector<Value> Tracer::append(Node node, std::size_t result_count) {
  for (const Value value : node.operands) require_visible(value);
  node.defines = new_values(result_count);
  return scopes_.back().nodes.emplace_back(std::move(node)).defines;
}

Value Tracer::append_sum(const Multiples& addends) {
  SumOfProducts sum;
  for (const Multiple& given : addends) {
    const Multiple addend = reduced(given);
    if (addend.is_integer()) {
      sum.integer += addend.coefficient;
    } else {
      sum.addends.push_back(addend);
    }
  }
  Node node;
  sum.store_in(node, field_.characteristic());
  return append(std::move(node), 1).front();
}

std::vector<Value> Tracer::new_values(std::size_t count) {
  std::vector<Value> values(count);
  for (Value& value : values) {
    value = static_cast<Value>(scope_of_value_.size());
    scope_of_value_.push_back(innermost_scope());
  }
  return values;
}

// Gives an integer or a negative a node at each use: making it again is cheaper than holding a
// register.
std::vector<Value> Tracer::materialise(const Multiples& multiples) {
  std::vector<Value> values;
  for (const Multiple& given : multiples) {
    const Multiple a = reduced(given);
    values.push_back(a.is_integer() || a.coefficient != 1 ? append_sum({a}) : a.value);
  }
  return values;
}

void Tracer::require_visible(Value value) const {
  const auto owns = [&](const Scope& scope) { return scope.id == scope_of_value_.at(value); };
  if (std::ranges::none_of(scopes_, owns)) {
    throw std::logic_error("a value left its loop or entered a routine without being passed");
  }
}

// The same element, with a value of its own and no coefficient but a sign.
Multiple Tracer::settled(Multiple a) {
  const int size = std::abs(a.coefficient);
  if (size == 1) return a;
  return apply(op::Sum{.coefficients = {size}}, {{a.value}}) * (a.coefficient / size);
}

Multiple Tracer::reduced(Multiple a) const {
  const int coefficient = balanced(a.coefficient, field_.characteristic());
  return {coefficient == 0 ? one_value : a.value, coefficient};
}

void Tracer::add_terms(Terms& terms, Multiple a) const {
  const auto sum = terms_.find(a.value);
  for (const auto& [value, coefficient] : sum == terms_.end() ? Terms{{a.value, 1}} : sum->second) {
    terms[value] = balanced(terms[value] + coefficient * a.coefficient, field_.characteristic());
    if (terms[value] == 0) terms.erase(value);
  }
}

}  // namespace pairbatch::program
