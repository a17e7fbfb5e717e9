#include "reference/binary_curve.hpp"

#include <stdexcept>
#include <string>

namespace pairbatch::reference {

using NTL::GF2X;
using NTL::ZZ;

void use_field(const std::vector<long>& exponents) {
  GF2X modulus(1);
  for (const long exponent : exponents) SetCoeff(modulus, exponent);
  NTL::GF2E::init(modulus);
}

BinaryCurve::BinaryCurve(long genus, long b)
    : jacobian_(GF2X(NTL::INIT_MONO, 2 * genus + 1) + GF2X(NTL::INIT_MONO, 2 * genus - 1) + b),
      extension_(genus) {}

std::vector<NTL::GF2E> BinaryCurve::pair(std::string_view name, const Divisor& p,
                                         const Divisor& q) const {
  const bool has_identity = deg(p.u) == 0 || deg(q.u) == 0;
  return extension_.in_stated_basis(
      has_identity ? Extension::Element(1) : evaluate(name, p, Miller(jacobian_, extension_, q)));
}

// The table of definitions in section 1 of docs/maths-small-characteristic.md.
Extension::Element BinaryCurve::evaluate(std::string_view name, const Divisor& p,
                                         const Miller& miller) const {
  const long genus = jacobian_.genus();
  const long k = extension_.degree();
  const long m = NTL::GF2E::degree();
  const ZZ q = NTL::power2_ZZ(m);
  const ZZ a = sign(jacobian_.order() - power(q, genus)) * NTL::power2_ZZ((m - 1) / 2);
  const ZZ loop = -2 * a * power(q, genus - 1) - 1;
  const auto f = [&](const ZZ& n) { return miller.value(miller.multiple(n, p)); };
  const auto reduced = [&](const Extension::Element& value) {
    return extension_.power(value, (power(q, k) - 1) / jacobian_.order());
  };

  if (name == "tate") return reduced(f(jacobian_.order()));
  if (name == "eta") return extension_.power(f(power(q, k / 4)), power(q, k / 2) - 1);
  if (name == "eta-t") return reduced(f(loop));
  if (name == "r-ate" && genus == 1) {
    const Divisor multiple = miller.multiple(loop, p).divisor;
    return reduced(miller.value(miller.add(miller.multiple(-a, multiple), miller.multiple(-a, p))));
  }
  if (name == "opt-eta" && genus == 2) {
    return reduced(extension_.times(extension_.power(f(q + a), power(q, 3)), f(a + 1)));
  }
  throw std::invalid_argument("this curve has no pairing named " + std::string(name));
}

}  // namespace pairbatch::reference
