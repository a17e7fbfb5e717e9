#include "reference/proofs.hpp"

#include <openssl/sha.h>

#include "reference/double_and_add.hpp"

namespace pairbatch::reference {
namespace {

using NTL::ZZ;
using Integers = std::vector<ZZ>;

Integers integers_in(View bytes, std::size_t width) {
  Integers all;
  for (; !bytes.empty(); bytes = bytes.subspan(width))
    all.push_back(integer_from(bytes.first(width)));
  return all;
}

bool are_below(const Integers& all, const ZZ& bound) {
  return std::ranges::all_of(all, [&](const ZZ& each) { return (each < bound) != 0; });
}

template <class K>
Decoded<Point<K>> decode_either(const PrimeCurve& curve, View bytes) {
  return bytes.size() == raw_element_bytes() ? decode_raw<K>(curve, bytes)
                                             : decompress<K>(curve, bytes);
}

Verdict verdict_on(Fault fault) {
  return fault == Fault::malformed ? Verdict::point_malformed
                                   : verdict_for(fault, Verdict::wrong_length);
}

void add_multiple(const PrimeCurve& curve, Point<Fp>& total, const ZZ& n, const Point<Fp>& point) {
  const auto add = [&](const Point<Fp>& a, const Point<Fp>& b) {
    return curve.over<Fp>().add(a, b).sum;
  };
  total = add(total, double_and_add(n % curve.r(), point, add));
}

// The point at this place among the `count` roots of unity, in bit-reversed order.
ZZ root_at(long place, long count, const ZZ& r) {
  long exponent = 0;
  for (long bit = 1; bit < count; bit *= 2) exponent = 2 * exponent + ((place & bit) != 0 ? 1 : 0);
  return PowerMod(ZZ(7), (r - 1) / count * exponent, r);
}

// By the barycentric formula. A hash gives z, so it is not one of the roots.
ZZ value_of_blob(const Integers& values, const ZZ& z, const ZZ& r) {
  static const Integers roots = [&] {
    Integers all;
    while (all.size() < values.size())
      all.push_back(root_at(std::ssize(all), std::ssize(values), r));
    return all;
  }();
  ZZ sum;
  for (std::size_t i = 0; i < values.size(); ++i)
    sum += values[i] * roots[i] * InvMod((z - roots[i]) % r, r);
  return sum * (PowerMod(z, std::ssize(values), r) - 1) * InvMod(ZZ(std::ssize(values)), r) % r;
}

// On the roots x of X^n - z, coefficient k of the polynomial through some values is the mean of
// value/x^k.
Integers through(const Integers& values, const Integers& roots, const ZZ& r) {
  Integers coefficients(values.size());
  for (std::size_t i = 0; i < values.size(); ++i) {
    const ZZ inverse = InvMod(roots[i], r);
    ZZ term = MulMod(values[i], InvMod(ZZ(std::ssize(values)), r), r);
    for (ZZ& each : coefficients)
      each = AddMod(each, std::exchange(term, MulMod(term, inverse, r)), r);
  }
  return coefficients;
}

}  // namespace

template <class K>
const std::vector<Point<K>>& ProofJudge::points_of(const Bytes& elements, Known<K>& known) const {
  const auto [found, is_new] = known.try_emplace(elements);
  for (View rest = elements; is_new && !rest.empty(); rest = rest.subspan(raw_element_bytes())) {
    const auto [fault, point] = decode_raw<K>(curve_, rest.first(raw_element_bytes()));
    if (fault != Fault::none) throw std::invalid_argument("a point of the key or the setup is bad");
    found->second.push_back(point);
  }
  return found->second;
}

Verdict ProofJudge::answer(const std::function<Bytes()>& next_string) {
  const bool is_kzg = std::ranges::equal(next_string(), std::string_view("kzg"));
  const Fixed fixed = {points_of(next_string(), in_g1_), points_of(next_string(), in_g2_)};
  return is_kzg ? kzg(fixed, next_string) : groth16(fixed, next_string);
}

Verdict ProofJudge::groth16(const Fixed& key, const std::function<Bytes()>& next_string) const {
  const auto a = decode_either<Fp>(curve_, next_string());
  const auto b = decode_either<Fp2>(curve_, next_string());
  const auto c = decode_either<Fp>(curve_, next_string());
  const Integers inputs = integers_in(next_string(), 32);
  if (!are_below(inputs, curve_.r())) return Verdict::scalar_outside_field;
  for (const Fault fault : {a.fault, b.fault, c.fault}) {
    if (fault != Fault::none) return verdict_on(fault);
  }
  Point<Fp> statement = key.in_g1.at(1);
  for (std::size_t i = 0; i < inputs.size(); ++i)
    add_multiple(curve_, statement, inputs[i], key.in_g1.at(2 + i));
  const std::vector<PrimeCurve::Pair> pairs = {{Weierstrass<Fp>::negative(a.element), b.element},
                                               {key.in_g1[0], key.in_g2.at(0)},
                                               {statement, key.in_g2.at(1)},
                                               {c.element, key.in_g2.at(2)}};
  return curve_.product_is_one(pairs) ? Verdict::valid : Verdict::mismatch;
}

// A pairing for each of 128 cells would be too slow, so a record's openings are summed with random
// weights.
Verdict ProofJudge::kzg(const Fixed& setup, const std::function<Bytes()>& next_string) const {
  enum Kind : std::uint8_t { points, blobs, cells };
  const std::uint8_t kind = next_string().at(0);
  const std::array<Bytes, 4> lists = {next_string(), next_string(), next_string(), next_string()};
  const auto& [commitments, proofs, places, values] = lists;
  const std::size_t count = commitments.size() / 48;
  const std::size_t place_bytes = kind == points ? 32 : kind == cells ? 8 : 0;
  const std::size_t value_bytes = kind == points ? 32 : kind == cells ? 2048 : 131072;
  if (kind > cells || commitments.size() % 48 != 0 || proofs.size() != commitments.size() ||
      places.size() != count * place_bytes || values.size() != count * value_bytes)
    return Verdict::wrong_sizes;
  const ZZ& r = curve_.r();
  const Integers where = integers_in(places, place_bytes);
  if (kind == cells && !are_below(where, ZZ(128))) return Verdict::cell_index_too_large;
  if (!are_below(where, r) || !are_below(integers_in(values, 32), r))
    return Verdict::scalar_outside_field;
  std::vector<Point<Fp>> decoded;
  for (const Bytes all = join({commitments, proofs}); decoded.size() < 2 * count;) {
    const auto [fault, point] = decompress<Fp>(curve_, View(all).subspan(48 * decoded.size(), 48));
    if (fault != Fault::none) return verdict_on(fault);
    decoded.push_back(point);
  }

  Point<Fp> left;
  Point<Fp> right;
  Integers polynomial(kind == cells ? 64 : 1);
  for (std::size_t i = 0; i < count; ++i) {
    const View given = View(values).subspan(i * value_bytes, value_bytes);
    Integers coefficients = integers_in(given, 32);
    ZZ z = kind == blobs ? ZZ() : where[i];
    if (kind == blobs) {
      constexpr std::string_view label("FSBLOBVERIFY_V1_\0\0\0\0\0\0\0\0\0\0\0\0\0\0\x10\0", 32);
      const Bytes hashed =
          join({Bytes(label.begin(), label.end()), given, View(commitments).subspan(48 * i, 48)});
      Bytes digest(SHA256_DIGEST_LENGTH);
      SHA256(hashed.data(), hashed.size(), digest.data());
      z = integer_from(digest) % r;
      coefficients = {value_of_blob(coefficients, z, r)};
    } else if (kind == cells) {
      Integers coset;
      while (coset.size() < 64)
        coset.push_back(root_at(64 * NTL::conv<long>(where[i]) + std::ssize(coset), 8192, r));
      z = PowerMod(coset.front(), 64, r);
      coefficients = through(coefficients, coset, r);
    }
    const ZZ weight = NTL::RandomBits_ZZ(64) + 1;
    add_multiple(curve_, left, weight, decoded[count + i]);
    add_multiple(curve_, right, weight, decoded[i]);
    add_multiple(curve_, right, weight * z, decoded[count + i]);
    for (std::size_t k = 0; k < polynomial.size(); ++k) polynomial[k] -= weight * coefficients[k];
  }
  for (std::size_t k = 0; k < polynomial.size(); ++k)
    add_multiple(curve_, right, polynomial[k], setup.in_g1.at(k));
  const std::vector<PrimeCurve::Pair> pairs = {
      {left, setup.in_g2.at(kind == cells ? 2 : 1)},
      {Weierstrass<Fp>::negative(right), setup.in_g2.at(0)}};
  return curve_.product_is_one(pairs) ? Verdict::valid : Verdict::mismatch;
}

}  // namespace pairbatch::reference
