#include "reference/coding.hpp"

#include "reference/prime_fields.hpp"

namespace pairbatch::reference {
namespace {

template <class F>
constexpr long digit_bits = F::p > 3 ? 4 : F::p - 1;

}  // namespace

template <class F>
std::size_t Coding<F>::bytes() {
  if constexpr (F::p == 0) {
    return prime_bytes();
  } else {
    return static_cast<std::size_t>(F::Element::degree() * digit_bits<F> + 7) / 8;
  }
}

template <class F>
std::optional<typename F::Element> Coding<F>::decode(View bytes) {
  if constexpr (F::p == 0) {
    const NTL::ZZ integer = integer_from(bytes);
    return integer < Fp::modulus() ? std::optional(NTL::conv<Fp>(integer)) : std::nullopt;
  } else {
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
}

template <class F>
void Coding<F>::append(Bytes& bytes, const typename F::Element& element) {
  if constexpr (F::p == 0) {
    reference::append(bytes, element);
  } else {
    bytes.resize(bytes.size() + Coding::bytes());
    for (long exponent = 0; exponent <= deg(rep(element)); ++exponent) {
      const long bit = exponent * digit_bits<F>;
      *(bytes.rbegin() + bit / 8) |=
          static_cast<std::uint8_t>(rep(coeff(rep(element), exponent)) << bit % 8);
    }
  }
}

template struct Coding<Binary>;
template struct Coding<Odd<3>>;
template struct Coding<Odd<5>>;
template struct Coding<Odd<7>>;
template struct Coding<Prime>;

}  // namespace pairbatch::reference
