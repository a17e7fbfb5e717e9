#include "reference/prime_group.hpp"

#include "reference/curve_maps.hpp"

namespace pairbatch::reference {

using NTL::ZZ;

template <class K>
PrimeGroup<K>::PrimeGroup(const PrimeCurve& curve) : curve_(curve) {
  if (curve.is_bn()) {
    map_to_curve_ = std::bind_front(shallue_van_de_woestijne<K>, curve.over<K>(), K(1));
  } else {
    map_to_curve_ = IsogenousMap<K>();
  }
}

template <class K>
Point<K> PrimeGroup<K>::hash(View message, View tag, Hash kind) const {
  const std::size_t width = prime_bytes() + 16;  // the RFC's L, for 128 bits of security
  const Bytes uniform = expand_message(message, tag, 2 * degree_of<K> * width, kind);
  std::vector<Fp> coefficients;
  for (std::size_t offset = 0; offset < uniform.size(); offset += width) {
    coefficients.push_back(NTL::conv<Fp>(integer_from(View(uniform).subspan(offset, width))));
  }
  const K u0 = from_coefficients<K>(std::span(coefficients).first(degree_of<K>));
  const K u1 = from_coefficients<K>(std::span(coefficients).last(degree_of<K>));
  return clear_cofactor(add(map_to_curve_(u0), map_to_curve_(u1)));
}

template <class K>
Point<K> PrimeGroup<K>::clear_cofactor(const Element& point) const {
  const ZZ& z = curve_.z();
  const auto times = [&](const ZZ& n) { return curve_.over<K>().multiple(n, point); };
  if constexpr (degree_of<K> == 1) {
    return curve_.is_bn() ? point : times(1 - z);
  } else if (curve_.is_bn()) {
    // z + 3z psi + z psi^2 + psi^3, by Horner's rule.
    Element sum = point;
    for (const ZZ& n : {z, 3 * z, z}) sum = add(curve_.psi(sum), times(n));
    return sum;
  } else {
    // The RFC's h_eff is 3(z^2 - 1) times the twist's cofactor.
    ZZ nine_cofactors;
    for (const long c : {1, -4, 5, 0, -4, 6, -4, -4, 13}) nine_cofactors = nine_cofactors * z + c;
    return times((sqr(z) - 1) * nine_cofactors / 3);
  }
}

template class PrimeGroup<Fp>;
template class PrimeGroup<Fp2>;

}  // namespace pairbatch::reference
