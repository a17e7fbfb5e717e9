#include "reference/raw_records.hpp"

namespace pairbatch::reference {

template <class F>
std::size_t Raw<F>::record_bytes(const Curve<F>& curve) {
  return 2 * (1 + 2 * static_cast<std::size_t>(curve.jacobian().genus()) * Coding<F>::bytes());
}

template <class F>
Bytes Raw<F>::pair(const Curve<F>& curve, std::string_view pairing, View record) {
  const auto p = decode_divisor(curve.jacobian(), record.first(record.size() / 2));
  const auto q = decode_divisor(curve.jacobian(), record.last(record.size() / 2));
  const std::uint8_t status = status_of(p.fault, q.fault);
  Bytes result = {status};
  for (const auto& coefficient : curve.pair(pairing, p.element, q.element)) {
    Coding<F>::append(result, status == 0 ? coefficient : typename F::Element());
  }
  return result;
}

template <class F>
Decoded<Divisor<F>> Raw<F>::decode_divisor(const Jacobian<F>& jacobian, View bytes) {
  const std::size_t width = Coding<F>::bytes();
  const std::size_t points = bytes.front();
  if (points > static_cast<std::size_t>(jacobian.genus())) return {Fault::malformed};
  if (!all_zero(bytes.subspan(1 + 2 * points * width))) return {Fault::malformed};

  // The coefficients of u below its leading one, then those of v, each highest first. A point
  // is given by its x, which is -u0.
  Divisor<F> divisor{typename F::Polynomial(NTL::INIT_MONO, static_cast<long>(points))};
  for (std::size_t i = 0; i < 2 * points; ++i) {
    const auto value = Coding<F>::decode(bytes.subspan(1 + i * width, width));
    if (!value) return {Fault::outside_field};
    SetCoeff(i < points ? divisor.u : divisor.v, static_cast<long>(points - 1 - i % points),
             points == 1 && i == 0 ? -*value : *value);
  }
  if (!jacobian.contains(divisor)) return {Fault::off_curve};
  return {.element = divisor};
}

template struct Raw<Binary>;
template struct Raw<Odd<3>>;
template struct Raw<Odd<5>>;
template struct Raw<Odd<7>>;

}  // namespace pairbatch::reference
