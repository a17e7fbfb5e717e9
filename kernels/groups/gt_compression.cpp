// A value f has norm 1 over the level below the top, so by Hilbert's Theorem 90 it is b over the
// conjugate of b, for one monic polynomial b in the top level's X. The lower coefficients of b are
// what is kept.
//
// If 6 divides k, then b = c + X, and c has three coefficients over GF(q^(k/6)). The norm of f over
// GF(q^(k/3)) is 1 as well, and that equation gives one of them back.
#include "kernels/groups/gt_compression.hpp"

#include "kernels/algebra/extension_field.hpp"
#include "kernels/groups/packed.hpp"

namespace pairbatch::groups {
namespace {

using pairing::constant_term;
using pairing::Fqk;
using pairing::half_trace;
using pairing::Ring;

bool drops_a_third(const Description& group) { return group.degree() % 6 == 0; }
bool needs_a_bit(const Description& group) {
  return drops_a_third(group) && group.curve.field.characteristic() == 2;
}

// Where the dropped coefficient of c starts. In an odd characteristic, the equation is linear in
// it, by a factor that is never 0 on the torus.
std::ptrdiff_t dropped_at(const Description& group) {
  return group.curve.family == pairing::Family::tzp ? 2 : 0;
}

Fqk next_conjugate(const Fqk& a) {
  return power_q(a, static_cast<int>(Ring::size_of(a.ring()->base())));
}

// For any t, the sum b of t + f t' + f f' t'' + ... has b = f b'. For some power t of X it is not
// 0.
Fqk hilbert_quotient(const Fqk& f) {
  const Ring& ring = *f.ring();
  Fqk found = Fqk().in(&ring);
  Fqk t = Fqk(1).in(&ring);
  for (std::size_t power = 0; power < ring.degree(); ++power, t = t * ring.generator()) {
    Fqk b = t;
    for (std::size_t i = 1; i < ring.degree(); ++i) b = t + f * next_conjugate(b);
    found = select(is_zero(found), b, found);
  }
  return found;
}

// 0 exactly if the norm of b is its own conjugate, so that the norm of f is 1.
Fqk miss_of(const Fqk& b) {
  const int third = static_cast<int>(b.coefficients().size()) / 3;
  const Fqk its_norm = b * power_q(b, third) * power_q(b, 2 * third);
  return its_norm - conjugate(its_norm);
}

// In characteristic 2 the miss is z^2 + z plus its value at z = 0, with z = x + ys in GF(q^2). One
// of the two choices of y leaves an equation for x that can be solved.
Fqk dropped_in_characteristic_2(const Fqk& b, const Ring* level, Fq bit) {
  const Fqk miss = miss_of(b);
  const Fq y = half_trace(miss[1]);
  const Fq target = miss[0] + square(y);
  const Fq x = half_trace(target);
  return {level, {x + constant_term(x) + bit, y + square(x) + x + target}};
}

Fqk with_dropped_third(const Description& group, const Ring& field, const Packed& packed) {
  const std::size_t size = group.degree() / 6;
  std::vector<Fq> c = packed.elements;
  c.insert(c.begin() + dropped_at(group), size, 0);
  const Fqk b = Fqk(&field, c) + field.generator();
  const Ring* level = field.base()->base();
  if (needs_a_bit(group)) return b + dropped_in_characteristic_2(b, level, packed.digit());

  std::vector<Fq> unit(static_cast<std::size_t>(dropped_at(group)));
  unit.emplace_back(1);
  const Fqk place(&field, unit);
  const Fqk miss = miss_of(b);
  return b + place * (miss * inverse(miss - miss_of(b + place))).in(level);
}

}  // namespace

Tagged compress_value(const Description& group, const Fqk& f) {
  const std::vector<Fqk> b = hilbert_quotient(f).over_base();
  Fqk leading = b.front();
  std::vector<Mask> has_degree;  // from 1, or a higher one
  for (std::size_t degree = 1; degree < b.size(); ++degree) {
    has_degree.push_back(!is_zero(b[degree]));
    leading = select(has_degree.back(), b[degree], leading);
  }

  const Fqk scale = inverse(leading);
  std::vector<Fq> kept;
  Mask has_more;
  for (std::size_t i = b.size() - 1; i-- > 0;) {
    has_more = has_more | has_degree[i];
    const std::vector<Fq> part = select(has_more, b[i] * scale, 0).coefficients();
    kept.insert(kept.begin(), part.begin(), part.end());
  }

  const Fq flag =
      flag_of(!has_more, needs_a_bit(group) ? choices_by_constant_term(kept[0]) : has_degree);
  if (drops_a_third(group)) {
    const auto dropped = kept.begin() + dropped_at(group);
    kept.erase(dropped, dropped + group.degree() / 6);
  }
  return {flag, kept};
}

Argument decompress_value(const Description& group, const Ring& field) {
  const Packed packed(group, needs_a_bit(group) ? 2 : static_cast<int>(field.degree()) - 1);
  Fqk b(&field, packed.elements);
  Mask is_padded = {1};
  if (drops_a_third(group)) {
    b = with_dropped_third(group, field, packed);
  } else {
    std::vector<Fqk> coefficients = b.over_base();
    Mask is_past_degree;
    for (std::size_t degree = 1; degree < field.degree(); ++degree) {
      const Mask has_degree = packed.has_choice[degree - 1];
      is_past_degree = is_past_degree | has_degree;
      is_padded = is_padded & (is_zero(coefficients[degree]) | !is_past_degree);
      coefficients[degree] = select(has_degree, 1, coefficients[degree]);
    }
    b = field.reduce(coefficients);
  }

  const Fqk f = select(packed.is_identity, 1, b * inverse(next_conjugate(b)));
  const Mask is_flagged = packed.giving({}).is_well_formed;
  return {.coordinates = f.coefficients(),
          .is_well_formed = packed.is_identity | (is_flagged & is_padded),
          .is_in_field = packed.is_in_field};
}

}  // namespace pairbatch::groups
