#include "reference/raw_records.hpp"

#include <algorithm>

namespace pairbatch::reference {
namespace {

// The status for q is the one for p plus the number of faults.
enum Fault : std::uint8_t { none, malformed, outside_field, off_curve };
constexpr int fault_count = 3;

template <class F>
constexpr long digit_bits = F::p == 2 ? 1 : 2;

template <class F>
std::size_t element_bytes() {
  return static_cast<std::size_t>(F::Element::degree() * digit_bits<F> + 7) / 8;
}

template <class F>
Fault decode_divisor(const Jacobian<F>& jacobian, typename Raw<F>::View bytes,
                     Divisor<F>& divisor) {
  const std::size_t width = element_bytes<F>();
  const std::size_t points = bytes.front();
  if (points > static_cast<std::size_t>(jacobian.genus())) return malformed;
  const auto padding = bytes.subspan(1 + 2 * points * width);
  if (std::ranges::any_of(padding, [](std::uint8_t byte) { return byte != 0; })) return malformed;

  // The coefficients of u below its leading one, then those of v, each highest first. A point
  // is given by its x, which is -u0.
  divisor.u = typename F::Polynomial(NTL::INIT_MONO, static_cast<long>(points));
  for (std::size_t i = 0; i < 2 * points; ++i) {
    const auto value = Raw<F>::decode(bytes.subspan(1 + i * width, width));
    if (!value) return outside_field;
    SetCoeff(i < points ? divisor.u : divisor.v, static_cast<long>(points - 1 - i % points),
             points == 1 && i == 0 ? -*value : *value);
  }
  return jacobian.contains(divisor) ? none : off_curve;
}

}  // namespace

template <class F>
std::size_t Raw<F>::record_bytes(const Curve<F>& curve) {
  return 2 * (1 + 2 * static_cast<std::size_t>(curve.jacobian().genus()) * element_bytes<F>());
}

template <class F>
auto Raw<F>::pair(const Curve<F>& curve, std::string_view pairing, View record) -> Bytes {
  Divisor<F> p;
  Divisor<F> q;
  const Fault p_fault = decode_divisor(curve.jacobian(), record.first(record.size() / 2), p);
  const Fault q_fault = decode_divisor(curve.jacobian(), record.last(record.size() / 2), q);
  const int status = p_fault != none ? p_fault : q_fault != none ? fault_count + q_fault : 0;

  Bytes result = {static_cast<std::uint8_t>(status)};
  for (const auto& coefficient : curve.pair(pairing, status == 0 ? p : Divisor<F>(), q)) {
    append(result, status == 0 ? coefficient : typename F::Element());
  }
  return result;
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
  bytes.resize(bytes.size() + element_bytes<F>());
  for (long exponent = 0; exponent <= deg(rep(element)); ++exponent) {
    const long bit = exponent * digit_bits<F>;
    *(bytes.rbegin() + bit / 8) |=
        static_cast<std::uint8_t>(rep(coeff(rep(element), exponent)) << bit % 8);
  }
}

template struct Raw<Binary>;
template struct Raw<Ternary>;

}  // namespace pairbatch::reference
