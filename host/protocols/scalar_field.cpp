#include "host/protocols/scalar_field.hpp"

#include <map>
#include <mutex>

#include "host/runtime/group_programs.hpp"
#include "host/support/integers.hpp"

namespace pairbatch {
namespace {

const groups::Description& first_group_of(const pairing::Curve& curve) {
  return groups::GroupPrograms::of(curve, groups::Kind::g1).group;
}

std::uint64_t minus_inverse_of(const mpz_class& r) {
  const mpz_class base = mpz_class(1) << 64;
  mpz_class inverse;
  mpz_invert(inverse.get_mpz_t(), r.get_mpz_t(), base.get_mpz_t());
  return -inverse.get_ui();
}

}  // namespace

const ScalarField& ScalarField::of(const pairing::Curve& curve) {
  static std::mutex mutex;
  static std::map<const pairing::Curve*, ScalarField> known;
  const std::lock_guard lock(mutex);
  return known.try_emplace(&curve, curve).first->second;
}

ScalarField::ScalarField(const pairing::Curve& curve)
    : r(first_group_of(curve).order),
      modulus_(read(big_endian(r, scalar_bytes))),
      minus_inverse_(minus_inverse_of(r)),
      square_of_2_to_256_{of(mpz_class(mpz_class(1) << 512))},
      eigenvalue(factor(of(first_group_of(curve).decomposition().eigenvalue))) {}

void ScalarField::append(Bytes& bytes, const Scalar& scalar) {
  const Scalar swapped = read({reinterpret_cast<const std::uint8_t*>(scalar.data()), scalar_bytes});
  pairbatch::append(bytes, {reinterpret_cast<const std::uint8_t*>(swapped.data()), scalar_bytes});
}

bool ScalarField::holds_all(View bytes) const {
  for (; !bytes.empty(); bytes = bytes.subspan(scalar_bytes)) {
    if (minus(read(bytes), modulus_).second == 0) return false;
  }
  return true;
}

Scalar ScalarField::of(const mpz_class& integer) const {
  return read(big_endian((integer % r + r) % r, scalar_bytes));
}

Scalar ScalarField::of(std::int64_t integer) const {
  const Scalar size = {static_cast<std::uint64_t>(std::abs(integer))};
  return integer < 0 ? subtract({}, size) : size;
}

Factor ScalarField::power(const mpz_class& base, const mpz_class& exponent) const {
  mpz_class result;
  mpz_powm(result.get_mpz_t(), base.get_mpz_t(), exponent.get_mpz_t(), r.get_mpz_t());
  return factor(of(result));
}

}  // namespace pairbatch
