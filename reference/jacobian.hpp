// The group of divisor classes of y^2 + y = f(x) over GF(2^m), by Cantor's algorithm. In genus 1
// it is the usual chord and tangent.
#pragma once

#include <vector>

#include <NTL/GF2EX.h>
#include <NTL/ZZ.h>

namespace pairbatch::reference {

// Mumford's form: the points (x, v(x)) over the roots x of the monic u. The identity has u = 1.
struct Divisor {
  NTL::GF2EX u{1};
  NTL::GF2EX v{};
};

// left + right - sum is the divisor of the function
//   common(x) * the product of (y - v(x)) / u(x) over the reductions.
struct Addition {
  Divisor sum;
  NTL::GF2EX common;
  std::vector<Divisor> reductions;
};

class Jacobian {
 public:
  // f has coefficients in GF(2), and degree 3 or 5. The field is NTL's current one.
  explicit Jacobian(const NTL::GF2X& f);

  [[nodiscard]] long genus() const { return deg(f_) / 2; }
  [[nodiscard]] const NTL::ZZ& order() const { return order_; }
  [[nodiscard]] bool contains(const Divisor& divisor) const;
  [[nodiscard]] Addition add(const Divisor& left, const Divisor& right) const;

 private:
  NTL::GF2EX f_;
  NTL::ZZ order_;
};

Divisor negative(const Divisor& divisor);

}  // namespace pairbatch::reference
