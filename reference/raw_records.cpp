#include "reference/raw_records.hpp"

namespace pairbatch::reference {
namespace {

// The status for q is the one for p plus the number of faults.
constexpr int fault_count = 3;

template <class F>
constexpr long digit_bits = F::p == 2 ? 1 : 2;

}  // namespace

template <class F>
std::size_t Raw<F>::coordinate_bytes() {
  return static_cast<std::size_t>(F::Element::degree() * digit_bits<F> + 7) / 8;
}

template <class F>
std::size_t Raw<F>::record_bytes(const Curve<F>& curve) {
  return 2 * (1 + 2 * static_cast<std::size_t>(curve.jacobian().genus()) * coordinate_bytes());
}

template <class F>
Bytes Raw<F>::pair(const Curve<F>& curve, std::string_view pairing, View record) {
  const auto p = decode_divisor(curve.jacobian(), record.first(record.size() / 2));
  const auto q = decode_divisor(curve.jacobian(), record.last(record.size() / 2));
  int status = static_cast<int>(p.fault);
  if (status == 0 && q.fault != Fault::none) status = fault_count + static_cast<int>(q.fault);

  Bytes result = {static_cast<std::uint8_t>(status)};
  for (const auto& coefficient : curve.pair(pairing, p.element, q.element)) {
    append(result, status == 0 ? coefficient : typename F::Element());
  }
  return result;
}

template <class F>
Decoded<Divisor<F>> Raw<F>::decode_divisor(const Jacobian<F>& jacobian, View bytes) {
  const std::size_t width = coordinate_bytes();
  const std::size_t points = bytes.front();
  if (points > static_cast<std::size_t>(jacobian.genus())) return {Fault::malformed};
  if (!all_zero(bytes.subspan(1 + 2 * points * width))) return {Fault::malformed};

  // The coefficients of u below its leading one, then those of v, each highest first. A point
  // is given by its x, which is -u0.
  Divisor<F> divisor{typename F::Polynomial(NTL::INIT_MONO, static_cast<long>(points))};
  for (std::size_t i = 0; i < 2 * points; ++i) {
    const auto value = decode(bytes.subspan(1 + i * width, width));
    if (!value) return {Fault::outside_field};
    SetCoeff(i < points ? divisor.u : divisor.v, static_cast<long>(points - 1 - i % points),
             points == 1 && i == 0 ? -*value : *value);
  }
  if (!jacobian.contains(divisor)) return {Fault::off_curve};
  return {.element = divisor};
}

template <class F>
std::optional<typename F::Element> Raw<F>::decode(View bytes) {
  typename F::PrimePolynomial sum;
  long exponent = 0;
  for (auto byte = bytes.rbegin(); byte != bytes.rend(); ++byte) {
    for (long shift = 0; shift < 8; shift += digit_bits<F>, ++exponent) {
      const long digit = *byte >> shift & ((1 << digit_bits<F>)-1);
      if (digit >= (exponent < F::Element::degree() ? F::p : 1)) return std::nullopt;
      if (digit != 0) SetCoeff(sum, exponent, digit);
    }
  }
  return NTL::conv<typename F::Element>(sum);
}

template <class F>
void Raw<F>::append(Bytes& bytes, const typename F::Element& element) {
  bytes.resize(bytes.size() + coordinate_bytes());
  for (long exponent = 0; exponent <= deg(rep(element)); ++exponent) {
    const long bit = exponent * digit_bits<F>;
    *(bytes.rbegin() + bit / 8) |=
        static_cast<std::uint8_t>(rep(coeff(rep(element), exponent)) << bit % 8);
  }
}

template struct Raw<Binary>;
template struct Raw<Ternary>;

}  // namespace pairbatch::reference
