// The supersingular curves in small characteristic, and their pairings from the definitions.
// Nothing here is shared with kernels/, and each exponent is taken as one plain power.
#pragma once

#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "reference/miller.hpp"

namespace pairbatch::reference {

// Its equation's right side is x^3 - x + b, x^5 - x^3 + b, or in an odd characteristic x^p - x + b.
template <class F>
class Curve {
 public:
  Curve(long genus, long b);

  [[nodiscard]] const Jacobian<F>& jacobian() const { return jacobian_; }

  // In the stated basis. Throws std::invalid_argument for an unknown name.
  [[nodiscard]] std::vector<typename F::Element> pair(std::string_view name, const Divisor<F>& p,
                                                      const Divisor<F>& q) const;

  [[nodiscard]] bool product_is_one(std::span<const std::pair<Divisor<F>, Divisor<F>>> pairs) const;

 private:
  using Value = typename Extension<F>::Element;

  [[nodiscard]] Value evaluate(std::string_view name, const Divisor<F>& p,
                               const Divisor<F>& at) const;

  Jacobian<F> jacobian_;
  Extension<F> extension_;
};

}  // namespace pairbatch::reference
