// A product of n coefficients is fixed by its residues modulo any coprime polynomials whose degrees
// add up to n. Those of degree 1, with infinity, cost one product each. A square x^2 costs two more
// than x, and a quadratic three. The weights that recover the product are then found by
// elimination.

#include "kernels/algebra/bilinear_rule.hpp"

#include <algorithm>
#include <functional>
#include <map>
#include <stdexcept>
#include <tuple>

#include "kernels/compiler/graph.hpp"

namespace pairbatch::pairing {
namespace {

using program::balanced;
using Weights = BilinearRule::Weights;

// The weights of a linear form, for a polynomial of any length.
using Form = std::function<Weights(std::size_t length)>;

// r0 w0 + r1 w1, where r0 + r1 x is the residue modulo x^2 - ax - b.
Form residue(int p, int a, int b, int w0, int w1) {
  return [=](std::size_t length) {
    Weights weights;
    for (int r0 = 1, r1 = 0; weights.size() < length;) {
      weights.push_back(balanced(r0 * w0 + r1 * w1, p));
      std::tie(r0, r1) = std::pair(balanced(b * r1, p), balanced(r0 + a * r1, p));
    }
    return weights;
  };
}

Form value_at(int p, int point) { return residue(p, point, 0, 1, point); }

Weights at_infinity(std::size_t length) {
  Weights weights(length);
  weights.back() = 1;
  return weights;
}

bool has_root(int p, int a, int b) {
  for (int x = 0; x < p; ++x) {
    if ((x * x - a * x - b) % p == 0) return true;
  }
  return false;
}

// Nothing, if GF(p) has too few such moduli.
std::vector<std::pair<Form, Form>> factors_for(int p, int coefficients) {
  std::vector<std::pair<Form, Form>> factors = {{at_infinity, at_infinity}};
  int missing = coefficients - 1;
  for (int i = 0; i < p && missing > 0; ++i, --missing) {
    const Form value = value_at(p, i % 2 == 0 ? -i / 2 : (i + 1) / 2);
    factors.emplace_back(value, value);
  }
  if (missing % 2 == 1) {
    const Form slope = residue(p, 0, 0, 0, 1);
    factors.insert(factors.end(), {{value_at(p, 0), slope}, {slope, value_at(p, 0)}});
    --missing;
  }
  for (int i = 0; i < p * p && missing > 0; ++i) {
    if (has_root(p, i / p, i % p)) continue;
    for (const auto& [w0, w1] : {std::pair(1, 0), std::pair(0, 1), std::pair(1, 1)}) {
      const Form part = residue(p, i / p, i % p, w0, w1);
      factors.emplace_back(part, part);
    }
    missing -= 2;
  }
  if (missing > 0) factors.clear();
  return factors;
}

// There is an equation for each product of two coefficients. Its left side says how much of that
// product each of the rule's holds, and its right side which coefficient of the result wants it.
void find_result_weights(BilinearRule& rule, int p) {
  const std::size_t products = rule.first.size();
  const std::size_t first = rule.first.front().size();
  const std::size_t second = rule.second.front().size();
  std::vector<Weights> rows(first * second, Weights(products + first + second - 1));
  for (std::size_t i = 0; i < rows.size(); ++i) {
    for (std::size_t j = 0; j < products; ++j) {
      rows[i][j] = balanced(rule.first[j][i / second] * rule.second[j][i % second], p);
    }
    rows[i][products + i / second + i % second] = 1;
  }
  for (std::size_t j = 0; j < products; ++j) {
    const auto pivot = std::find_if(rows.begin() + static_cast<std::ptrdiff_t>(j), rows.end(),
                                    [j](const Weights& row) { return row[j] != 0; });
    if (pivot == rows.end()) throw std::logic_error("a rule's products are not independent");
    std::swap(rows[j], *pivot);
    int scale = 1;
    while (balanced(scale * rows[j][j], p) != 1) ++scale;
    for (int& entry : rows[j]) entry = balanced(scale * entry, p);
    for (Weights& row : rows) {
      const int factor = &row == &rows[j] ? 0 : row[j];
      for (std::size_t k = 0; k < row.size(); ++k)
        row[k] = balanced(row[k] - factor * rows[j][k], p);
    }
  }
  rule.result.assign(first + second - 1, Weights(products));
  for (std::size_t k = 0; k < rule.result.size(); ++k) {
    for (std::size_t j = 0; j < products; ++j) rule.result[k][j] = rows[j][products + k];
  }
}

BilinearRule derive(int p, std::size_t first, std::size_t second) {
  if (first == 2 && second == 2) {
    const std::vector<Weights> forms = {{1, 0}, {0, 1}, {1, 1}};
    return {forms, forms, {{1, 0, 0}, {-1, -1, 1}, {0, 1, 0}}};
  }
  const auto factors = factors_for(p, static_cast<int>(first + second - 1));
  if (factors.empty() || factors.size() >= first * second) return {};
  BilinearRule rule;
  for (const auto& [of_first, of_second] : factors) {
    rule.first.push_back(of_first(first));
    rule.second.push_back(of_second(second));
  }
  find_result_weights(rule, p);
  return rule;
}

}  // namespace

const BilinearRule& bilinear_rule(int characteristic, std::size_t first, std::size_t second) {
  thread_local std::map<std::tuple<int, std::size_t, std::size_t>, BilinearRule> rules;
  const auto [entry, is_new] = rules.try_emplace({characteristic, first, second});
  if (is_new) entry->second = derive(characteristic, first, second);
  return entry->second;
}

}  // namespace pairbatch::pairing
