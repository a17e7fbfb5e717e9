#include "reference/supersingular_group.hpp"

#include <stdexcept>

#include "reference/raw_records.hpp"

namespace pairbatch::reference {
namespace {

constexpr long first_general_flag = 4;

// The root of t^p - t = c whose constant coefficient is `digit`. The sum of i c^(p^i) over i < m
// solves the equation for mc - Tr(c), and m is its own inverse modulo p.
template <class F, class K = typename F::Element>
std::optional<K> artin_schreier_root(const K& c, long digit) {
  if (IsZero(trace(c)) == 0) return std::nullopt;
  K root;
  K conjugate = c;
  for (long i = 0; i < K::degree(); ++i) {
    root += conjugate * (i * K::degree());
    conjugate = power(conjugate, F::p);
  }
  return root - ConstTerm(rep(root)) + digit;
}

// Bits in characteristic 2, from the end of the string; in characteristic 3, a byte for each digit.
template <class F>
typename F::Element draw_coordinate(View bytes) {
  typename F::PrimePolynomial sum;
  for (long i = 0; i < F::Element::degree(); ++i) {
    SetCoeff(sum, i, F::p == 2 ? bytes.rbegin()[i / 8] >> i % 8 & 1 : bytes.begin()[i] % 3);
  }
  return NTL::conv<typename F::Element>(sum);
}

}  // namespace

template <class F>
auto SupersingularGroup<F>::decompress(View bytes) const -> Decoded<Element> {
  const std::size_t width = Raw<F>::bytes();
  if (bytes.size() != 1 + static_cast<std::size_t>(jacobian_.genus()) * width) {
    return {Fault::malformed};
  }
  if (all_zero(bytes)) return {};
  const long flag = bytes.front();
  const View second_bytes = bytes.subspan(1 + width);
  const bool is_point = flag >= 1 && flag <= F::p && all_zero(second_bytes);
  const bool is_general = jacobian_.genus() == 2 && flag / first_general_flag == 1;
  if (!is_point && !is_general) return {Fault::malformed};

  const auto first = Raw<F>::decode(bytes.subspan(1, width));
  const auto second = Raw<F>::decode(second_bytes);
  if (!first || !second) return {Fault::outside_field};
  const std::optional<Element> element =
      is_point ? point_with(*first, flag - 1)
               : divisor_with(*first, *second, flag / 2 % 2, flag % 2);
  if (!element) return {Fault::off_curve};
  if (!is_identity(jacobian_.multiple(r_, *element))) return {Fault::outside_subgroup};
  return {.element = *element};
}

template <class F>
auto SupersingularGroup<F>::hash(View message, View tag, Hash kind) const -> Element {
  const long m = Coordinate::degree();
  const auto length = static_cast<std::size_t>(F::p == 2 ? (m + 7) / 8 : m);
  for (int counter = 0; counter < 256; ++counter) {
    const Bytes bytes = expand_message(join({message, Bytes{static_cast<std::uint8_t>(counter)}}),
                                       tag, 1 + length, kind);
    const auto point = point_with(draw_coordinate<F>(View(bytes).last(length)), bytes[0] % F::p);
    if (point) return *point;
  }
  throw std::runtime_error("no counter hashes a message to the curve");
}

// The equation is y^2 - y = f(x) in characteristic 2, and x^3 - x = y^2 - b in characteristic 3.
template <class F>
auto SupersingularGroup<F>::point_with(const Coordinate& drawn, long d) const
    -> std::optional<Element> {
  using Polynomial = typename F::Polynomial;
  const Polynomial& f = jacobian_.right_side();
  const auto other =
      artin_schreier_root<F>(F::p == 2 ? eval(f, drawn) : sqr(drawn) - ConstTerm(f), d);
  if (!other) return std::nullopt;
  return Element{Polynomial(NTL::INIT_MONO, 1) - (F::p == 2 ? drawn : *other),
                 NTL::conv<Polynomial>(F::p == 2 ? *other : drawn)};
}

// In characteristic 2, with f = f1 x + f0 modulo u, the condition v^2 + v = f reads
//   u1 v1^2 + v1 = f1    and    v0^2 + v0 = f0 + u0 v1^2.
template <class F>
auto SupersingularGroup<F>::divisor_with(const Coordinate& u1, const Coordinate& u0, long a,
                                         long b) const -> std::optional<Element> {
  const typename F::Polynomial x(NTL::INIT_MONO, 1);
  const auto u = (x + u1) * x + u0;
  const auto f = jacobian_.right_side() % u;
  const auto u1_v1 = artin_schreier_root<F>(u1 * coeff(f, 1), a);
  if (!u1_v1 || (IsZero(u1) != 0 && a != 0)) return std::nullopt;
  const Coordinate v1 = IsZero(u1) != 0 ? coeff(f, 1) : *u1_v1 / u1;
  const auto v0 = artin_schreier_root<F>(coeff(f, 0) + u0 * sqr(v1), b);
  if (!v0) return std::nullopt;
  return Element{u, v1 * x + *v0};
}

template class SupersingularGroup<Binary>;
template class SupersingularGroup<Ternary>;

}  // namespace pairbatch::reference
