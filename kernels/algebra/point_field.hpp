#pragma once

#include "kernels/algebra/extension_field.hpp"

namespace pairbatch::pairing {

// GF(q^n) = GF(q)[T] / (T^n - T + 1), which holds the points of a trace-zero group: n = 3 in
// characteristic 2, and n = 5 in characteristic 3. Unlike an Fqk, it always has all its
// coefficients, so the formulas of e2 and e3 can take it in place of Fq.
template <std::size_t n>
class Fqn : public Fqk {
 public:
  Fqn(int integer = 0) : Fqn(Fqk(integer)) {}
  explicit Fqn(Fq scalar) : Fqn(Fqk(scalar)) {}
  Fqn(const Fqk& element) : Fqk(element.in(field())) {}

  static const Ring* field() {
    thread_local const Ring level(nullptr, n, -1, 1);
    return &level;
  }
};

}  // namespace pairbatch::pairing
