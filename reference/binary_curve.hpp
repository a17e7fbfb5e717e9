// The curve y^2 + y = x^3 + x + b over GF(q), q = 2^m, and its pairings from their definitions.
// Nothing here is shared with kernels/: it uses affine points, keeps every vertical line, and
// takes each exponent as one plain power.
#pragma once

#include <array>
#include <optional>
#include <string_view>
#include <vector>

#include <NTL/GF2EX.h>
#include <NTL/ZZ.h>

namespace pairbatch::reference {

struct AffinePoint {
  NTL::GF2E x;
  NTL::GF2E y;
};

// Nothing stands for the identity.
using Point = std::optional<AffinePoint>;

class BinaryCurve {
 public:
  // The modulus is 1 plus the powers of x with these exponents. It becomes NTL's current one.
  BinaryCurve(const std::vector<long>& exponents, long b);

  [[nodiscard]] bool contains(const AffinePoint& point) const;

  // The coefficients of 1, s, t and st. Throws std::invalid_argument for an unknown name.
  [[nodiscard]] std::array<NTL::GF2E, 4> pair(std::string_view name, const Point& p,
                                              const Point& q) const;

 private:
  // GF(q^4) = GF(q)[t] / (t^4 + t + 1), in which s = t^2 + t.
  using Fq4 = NTL::GF2EX;

  struct DistortedPoint {
    Fq4 x;
    Fq4 y;
  };

  // A point, and the value at psi(Q) of the Miller function that leads to it.
  struct Step {
    Point point;
    Fq4 numerator{1};
    Fq4 denominator{1};
  };

  [[nodiscard]] Fq4 evaluate(std::string_view name, const Point& p, const DistortedPoint& at) const;
  [[nodiscard]] Step add(const Step& left, const Step& right, const DistortedPoint& at) const;
  [[nodiscard]] Step miller(const NTL::ZZ& n, Point point, const DistortedPoint& at) const;
  [[nodiscard]] Fq4 power(const Step& step, const NTL::ZZ& exponent) const;
  [[nodiscard]] Fq4 times(const Fq4& a, const Fq4& b) const;

  long b_;
  NTL::ZZ q_;
  NTL::ZZ order_;
  NTL::GF2EXModulus quartic_;
};

}  // namespace pairbatch::reference
