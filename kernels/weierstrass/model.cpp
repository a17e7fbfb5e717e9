#include "kernels/weierstrass/model.hpp"

#include "kernels/prime/constants.hpp"

namespace pairbatch::pairing::weierstrass {

Loops loops_of(const Curve& curve) {
  if (curve.name == "k7") return {mpz_class("10133938509526225"), 1, 100667465, 1};
  if (curve.name == "k10") {
    const mpz_class a = 1028669;
    return {mpz_class("1088496298065542309"), a, a * a, 2};
  }
  const mpz_class z(curve.z);
  if (curve.name == "k8") return {((-9 * z - 3) * z - 2) * z - 1, 1, 3 * z + 1, 2};
  return {5 * z * z, -5 * z - 3, -5 * z - 1, 2};
}

// On llp these reuse the multiples of the R-ate loop. k7 has no twist, so it also needs trace zero.
// On k8, R-ate's own relation would let a point of order 2 through, and this is its quotient by 1 -
// q.
std::vector<Relation> relations_of_q(const Curve& curve) {
  if (curve.family == Family::nss) return {{{mpz_class(curve.z) + 1, 0}, {1, 1}}};
  if (curve.family != Family::llp) return {{{mpz_class(curve.r) - 1, 0}, {1, 0}}};
  const auto [ate_i, a, b, j] = loops_of(curve);
  if (curve.name == "k7") {
    return {{{b, 0}, {1, 1}}, {{1, 0}, {1, 1}, {1, 2}, {1, 3}, {1, 4}, {1, 5}, {1, 6}}};
  }
  if (curve.name == "k8") return {{{b / 2, 0}, {b / 2, 1}, {b / 2, 2}, {b / 2, 3}, {1, 2}}};
  return {{{a, j}, {b, 0}, {curve.name == "k10" ? 1 : -1, 4}}};
}

Model::Model(const Curve& named)
    : curve(named), q(prime::modulus()), r(named.r), a_of_twist(named.a) {
  if (curve.name == "k7") {
    field_of_q = adjoin(7, 3);
    return;
  }
  if (curve.name == "k8") {
    field_of_q = adjoin(2, 3);
    a_of_twist = field_of_q->generator();
    untwist = adjoin(2, adjoin(2, field_of_q->generator())->generator())->generator();
    return;
  }
  if (curve.name == "k10") field_of_q = adjoin(5, 2);
  if (curve.name == "freeman10") field_of_q = adjoin(5, -22, -1);
  if (curve.family == Family::tzp) field_of_p = field_of_q = adjoin(3, 2);
  untwist = -adjoin(2, -1)->generator();
}

const Ring* Model::adjoin(std::size_t degree, const Fqk& constant, int linear) {
  return values = &levels_.emplace_back(values, degree, constant, linear);
}

Fqk Model::b() const {
  return curve.long_b.empty() ? Fq(curve.b) : prime::Constant{mpz_class(curve.long_b)}.as<Fq>();
}

Fq Model::beta() {
  return prime::Constant{
      mpz_class("557843429652254820973972544977874271524900111504634993631593282771724336206246"
                "8417243079620407360369959358572177991481636063231192853837723244944623896670")}
      .as<Fq>();
}

// k8's tower has w^2 below w, and its stated basis has them in order.
Fqk Model::from_stated_basis(std::vector<Fq> coefficients) const {
  if (curve.name == "k8") std::swap_ranges(&coefficients[2], &coefficients[4], &coefficients[4]);
  return {values, std::move(coefficients)};
}

// That exchange undoes itself.
std::vector<Fq> Model::in_stated_basis(const Fqk& value) const {
  return from_stated_basis(value.in(values).coefficients()).coefficients();
}

}  // namespace pairbatch::pairing::weierstrass
