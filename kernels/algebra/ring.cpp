#include "kernels/algebra/ring.hpp"

#include <algorithm>

#include "kernels/algebra/bilinear_rule.hpp"

namespace pairbatch::pairing {
namespace {

using Coefficients = std::span<const Fqk>;

int characteristic() { return program::current_field().characteristic(); }

int depth_of(const Ring* ring) { return ring == nullptr ? 0 : 1 + depth_of(ring->base()); }

const Ring* higher_ring(const Fqk& a, const Fqk& b) {
  return depth_of(a.ring()) < depth_of(b.ring()) ? b.ring() : a.ring();
}

Fqk weighted_sum(Coefficients terms, const BilinearRule::Weights& weights) {
  Fqk sum;
  for (std::size_t i = 0; i < terms.size(); ++i) sum = sum + weights[i] * terms[i];
  return sum;
}

// In GF(p), a sum of products has one reduction, which costs as much as a product. So a rule, which
// reduces each of its products, pays only where the coefficients are long.
const BilinearRule* rule_for(Coefficients a, Coefficients b) {
  if (a.size() < 2 || b.size() < 2) return nullptr;
  const bool is_long_pair = a.size() == 2 && b.size() == 2 && a.front().coefficients().size() >= 3;
  if (characteristic() == 0 && !is_long_pair) return nullptr;
  const BilinearRule& rule = bilinear_rule(characteristic(), a.size(), b.size());
  return rule.first.empty() ? nullptr : &rule;
}

void add_product(std::span<Fqk> sums, Coefficients a, Coefficients b) {
  if (a.empty() || b.empty()) return;
  const auto costs_nothing_at_an_end = [](Coefficients factor) {
    return factor.front().has_known_integers() || factor.back().has_known_integers();
  };
  if (!costs_nothing_at_an_end(a)) std::swap(a, b);
  if (a.size() > 1 && costs_nothing_at_an_end(a)) {
    const std::size_t cut = a.front().has_known_integers() ? 1 : a.size() - 1;
    add_product(sums, a.first(cut), b);
    add_product(sums.subspan(cut), a.subspan(cut), b);
  } else if (const BilinearRule* rule = rule_for(a, b)) {
    std::vector<Fqk> products;
    for (std::size_t j = 0; j < rule->first.size(); ++j) {
      const Fqk first = weighted_sum(a, rule->first[j]);
      products.push_back(first * weighted_sum(b, rule->second[j]));
    }
    for (std::size_t k = 0; k < rule->result.size(); ++k) {
      sums[k] = sums[k] + weighted_sum(products, rule->result[k]);
    }
  } else {
    for (std::size_t i = 0; i < a.size(); ++i) {
      for (std::size_t j = 0; j < b.size(); ++j) sums[i + j] = sums[i + j] + a[i] * b[j];
    }
  }
}

}  // namespace

Fqk::Fqk(const Ring* ring, std::vector<Fq> coefficients)
    : ring_(ring), coefficients_(std::move(coefficients)) {
  coefficients_.resize(Ring::size_of(ring));
}

std::vector<Fqk> Fqk::over_base() const {
  const auto size = static_cast<std::ptrdiff_t>(Ring::size_of(ring_->base()));
  std::vector<Fqk> blocks;
  for (auto first = coefficients_.begin(); first != coefficients_.end(); first += size) {
    blocks.emplace_back(ring_->base(), std::vector(first, first + size));
  }
  return blocks;
}

bool Fqk::is_known_zero() const { return std::ranges::all_of(coefficients_, &Fq::is_known_zero); }

bool Fqk::has_known_integers() const {
  return std::ranges::all_of(coefficients_, &Fq::is_known_integer);
}

Fqk operator+(const Fqk& a, const Fqk& b) {
  Fqk sum = a.in(higher_ring(a, b));
  for (std::size_t i = 0; i < b.coefficients_.size(); ++i) {
    if (!b[i].is_known_zero()) sum.coefficients_[i] = sum[i] + b[i];
  }
  return sum;
}

Fqk operator*(const Fqk& a, const Fqk& b) {
  const Ring* ring = higher_ring(a, b);
  if (a.is_known_zero() || b.is_known_zero()) return {ring, {}};
  if (a.ring() != ring) return b * a;
  if (b.ring() == nullptr) {
    Fqk scaled = a;
    for (Fq& coefficient : scaled.coefficients_) coefficient = coefficient * b[0];
    return scaled;
  }
  std::vector<Fqk> sums(2 * ring->degree() - 1);
  add_product(sums, a.over_base(), b.ring() == ring ? b.over_base() : std::vector{b});
  return ring->reduce(std::move(sums));
}

Fqk square(const Fqk& a) {
  const Ring* ring = a.ring();
  if (ring == nullptr) return square(a[0]);
  const std::vector<Fqk> c = a.over_base();
  if (ring->degree() == 2 && ring->top_power()[1].is_known_zero()) {
    if (c[1].is_known_zero()) return square(c[0]).in(ring);
    const Fqk& x_squared = ring->top_power()[0];
    const Fqk cross = c[0] * c[1];
    return ring->reduce(
        {(c[0] + c[1]) * (c[0] + x_squared * c[1]) - (x_squared + 1) * cross, 2 * cross});
  }
  if (characteristic() > 2) return a * a;
  std::vector<Fqk> sums(2 * c.size() - 1);
  for (std::size_t i = 0; i < c.size(); ++i) {
    sums[2 * i] = sums[2 * i] + square(c[i]);
    for (std::size_t j = 0; j < i; ++j) sums[i + j] = sums[i + j] + 2 * (c[i] * c[j]);
  }
  return ring->reduce(std::move(sums));
}

Mask is_zero(const Fqk& a) {
  Mask all = {1};
  for (const Fq coefficient : a.coefficients()) all = all & is_zero(coefficient);
  return all;
}

Fqk select(Mask mask, const Fqk& if_set, const Fqk& if_clear) {
  const Ring* ring = higher_ring(if_set, if_clear);
  return choose(mask, if_set.in(ring), if_clear.in(ring));
}

Fqk value_at(std::span<const Fqk> polynomial, const Fqk& x) {
  Fqk value;
  for (auto each = polynomial.rbegin(); each != polynomial.rend(); ++each)
    value = value * x + *each;
  return value;
}

// The determinant of multiplying by a.
Fqk norm(const Fqk& a) {
  const Fqk x = a.ring()->generator();
  const std::vector<Fqk> u = a.over_base();
  if (u.size() == 1) return u[0];
  const std::vector<Fqk> v = (a * x).over_base();
  const auto minor = [&](std::size_t i, std::size_t j) { return u[i] * v[j] - u[j] * v[i]; };
  if (u.size() == 2) return minor(0, 1);
  const std::vector<Fqk> w = (a * x * x).over_base();
  return minor(1, 2) * w[0] + minor(2, 0) * w[1] + minor(0, 1) * w[2];
}

Ring::Ring(const Ring* base, std::vector<Fqk> top_power)
    : base_(base), top_power_(std::move(top_power)) {}

Ring::Ring(const Ring* base, std::size_t degree, const Fqk& constant, int linear)
    : base_(base), top_power_{constant, linear} {
  top_power_.resize(degree);
}

Fqk Ring::reduce(std::vector<Fqk> polynomial) const {
  for (; polynomial.size() > degree(); polynomial.pop_back()) {
    const std::size_t lowest = polynomial.size() - 1 - degree();
    for (std::size_t i = 0; i < degree(); ++i) {
      polynomial[lowest + i] = polynomial[lowest + i] + polynomial.back() * top_power_[i];
    }
  }
  std::vector<Fq> coefficients;
  for (const Fqk& block : polynomial) {
    std::ranges::copy(block.in(base_).coefficients(), std::back_inserter(coefficients));
  }
  return {this, std::move(coefficients)};
}

}  // namespace pairbatch::pairing
