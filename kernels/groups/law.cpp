#include "kernels/groups/law.hpp"

namespace pairbatch::groups {

Member Law::identity() const {
  return from({.coordinates = std::vector<Fq>(curve().coordinates()),
               .is_identity = {1},
               .has_points = std::vector<Mask>(static_cast<std::size_t>(curve().genus()))});
}

Argument Law::read_point(std::uint32_t offset) const {
  return read_element_at(curve(), offset, 2 * group_.degree(), true);
}

std::unique_ptr<Law> law_of(const Description& group) {
  using enum pairing::Family;
  const pairing::Family family = group.curve.family;
  if (group.kind == Kind::gt) return value_law(group);
  if (family == dl) return duursma_lee_law(group);
  if (family == otz) return ordinary_law(group);
  if (family == bls12 || family == bn) return sextic_law(group);
  return group.curve.field.is_prime() ? weierstrass_law(group) : supersingular_law(group);
}

}  // namespace pairbatch::groups
