#include "kernels/groups/affine_addition.hpp"

#include "kernels/pairing/common/point.hpp"
#include "kernels/pairing/sextic/group.hpp"

namespace pairbatch::groups {
namespace {

using pairing::prime::Fp2;
using program::Cursor;

template <class F>
std::vector<F> load_all(Cursor& cursor, std::size_t count) {
  std::vector<F> all(count);
  program::for_each_part(all, [&](Fq& part) { part = program::load(cursor); });
  return all;
}

template <class Structure>
void store_all(Cursor& cursor, Structure structure) {
  program::for_each_part(structure, [&](Fq part) { program::store(cursor, part); });
}

template <class F>
std::vector<F> partial_products(std::vector<F> factors) {
  for (std::size_t i = 1; i < factors.size(); ++i) factors[i] = factors[i - 1] * factors[i];
  return factors;
}

template <class F>
std::vector<F> inverses(const std::vector<F>& factors, const std::vector<F>& partial, F inverse) {
  std::vector<F> found(factors.size());
  for (std::size_t i = factors.size() - 1; i > 0; --i) {
    found[i] = inverse * partial[i - 1];
    inverse = inverse * factors[i];
  }
  found.front() = inverse;
  return found;
}

// The product of a's other conjugates, which takes it into GF(p).
Fq cofactor_of(Fq /*a*/) { return 1; }
Fp2 cofactor_of(const Fp2& a) { return conjugate(a); }

template <class F>
void multiply_runs(Cursor& cursor) {
  const std::vector<F> x = load_all<F>(cursor, 2 * affine_lane_size);
  std::vector<F> runs;
  for (std::size_t i = 0; i < x.size(); i += 2) runs.push_back(x[i + 1] - x[i]);
  const std::vector<F> partial = partial_products(runs);
  const Fq norm = Fp2(partial.back() * cofactor_of(partial.back())).re;
  const Mask has_no_run = is_zero(norm);
  program::store(cursor, select(has_no_run, 1, norm));
  program::write_byte(cursor.give(padded(program::current_field(), 1)), has_no_run.bit);
  store_all(cursor, std::vector(partial.begin() + 1, partial.end()));
}

// A member holds y - 1. What is subtracted is a factor of -1, so that the sums stay small enough to
// store with no further product.
template <class F>
void add_affine(Cursor& cursor) {
  using Point = pairing::Affine<F>;
  const std::vector<Point> points = load_all<Point>(cursor, 2 * affine_lane_size);
  std::vector<F> runs;
  for (std::size_t i = 0; i < points.size(); i += 2) runs.push_back(points[i + 1].x - points[i].x);
  std::vector<F> partial = load_all<F>(cursor, affine_lane_size - 1);
  partial.insert(partial.begin(), runs.front());
  const F inverse = cofactor_of(partial.back()) * F(program::load(cursor));

  const F minus_one = program::constant_of(pairing::prime::modulus() - 1);
  for (std::size_t i = 0; const F& over_run : inverses(runs, partial, inverse)) {
    const Point& p = points[i++];
    const Point& q = points[i++];
    const F slope = (q.y - p.y) * over_run;
    const F x = square(slope) + minus_one * (p.x + q.x);
    store_all(cursor, Point{x, slope * (p.x - x) + minus_one * p.y - 2});
  }
}

void run(AffineStep step, bool is_twist, Cursor& cursor) {
  switch (step) {
    case AffineStep::multiply_runs:
      return (is_twist ? multiply_runs<Fp2> : multiply_runs<Fq>)(cursor);
    case AffineStep::add_affine:
      return (is_twist ? add_affine<Fp2> : add_affine<Fq>)(cursor);
    case AffineStep::multiply_all:
      return program::store(cursor,
                            partial_products(load_all<Fq>(cursor, affine_lane_size)).back());
    case AffineStep::invert:
      return program::store(cursor, pairing::prime::inverse(program::load(cursor)));
    case AffineStep::invert_each: {
      const std::vector<Fq> factors = load_all<Fq>(cursor, affine_lane_size);
      return store_all(cursor, inverses(factors, partial_products(factors), program::load(cursor)));
    }
  }
}

}  // namespace

program::Program program_for(const Description& group, AffineStep step) {
  return program::trace(group.curve.field,
                        [&](Cursor& cursor) { run(step, group.kind == Kind::g2, cursor); });
}

}  // namespace pairbatch::groups
