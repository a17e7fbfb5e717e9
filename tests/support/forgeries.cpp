#include "tests/support/forgeries.hpp"

#include <pairbatch/signer.hpp>

#include "host/protocols/local_runner.hpp"
#include "host/runtime/names.hpp"

namespace pairbatch::testing {
namespace {

using signature::Arithmetic;
using signature::Rows;
using signature::Side;
using signature::View;

Arithmetic on_cpu(const pairing::Curve& curve) {
  const signature::StagePrograms& toolkit = signature::StagePrograms::of(curve);
  return {toolkit, local_runner(toolkit)};
}

// Over GF(p), decoding gives the point even with this fault.
Bytes twist_point_outside_g2(const Arithmetic& arithmetic) {
  Bytes compressed(2UL * arithmetic.toolkit().curve.field.bytes());
  for (compressed.front() = 0x80; compressed.back() < 0xff; ++compressed.back()) {
    const auto decoded = arithmetic.decode(Side::q, std::array{View(compressed)});
    if (decoded.fault(0) == signature::Fault::outside_subgroup) {
      return signature::copy_of(decoded.point(0));
    }
  }
  throw std::logic_error("decoding finds no point of the twist outside G2");
}

}  // namespace

Bytes raw_twist_point_outside_g2(const pairing::Curve& curve) {
  const Arithmetic arithmetic = on_cpu(curve);
  const Bytes point = twist_point_outside_g2(arithmetic);
  return signature::copy_of(arithmetic.to_raw(Side::q, std::array{View(point)})[0]);
}

// The twist has h r points, and 13^2 divides h. A scalar has 256 bits, so h/169 goes in two halves.
Bytes point_of_order_13() {
  const pairing::Curve& curve = curve_named("bls12-381");
  const Arithmetic arithmetic = on_cpu(curve);
  const mpz_class z(curve.as<pairing::SexticTwist>().z);
  mpz_class h = 0;
  for (const int coefficient : {1, -4, 5, 0, -4, 6, -4, -4, 13}) h = h * z + coefficient;
  h /= 9 * 169;
  const auto times = [&](const mpz_class& n, const Bytes& point) {
    return signature::copy_of(arithmetic.multiply(Side::q, n, std::array{View(point)})[0]);
  };
  const Bytes point = times(arithmetic.toolkit().facts.r, twist_point_outside_g2(arithmetic));
  const mpz_class half = mpz_class(1) << 255;
  const Bytes high = times(half, times(h / half, point));
  const Bytes low = times(h % half, point);
  const Rows small = arithmetic.sums(Side::q, {{high, low}});
  if (signature::is_identity(small[0]) || times(13, signature::copy_of(small[0])).front() != 0) {
    throw std::logic_error("the point does not have order 13");
  }
  return arithmetic.encode(Side::q, small.views()).front();
}

Bytes plus_any_point(const Bytes& signature, const Bytes& point) {
  const Arithmetic arithmetic = on_cpu(curve_named("bls12-381"));
  const auto decoded = arithmetic.decode(Side::q, std::array{View(signature), View(point)});
  const Rows sum = arithmetic.sums(Side::q, {{decoded.point(0), decoded.point(1)}});
  return arithmetic.encode(Side::q, sum.views()).front();
}

std::array<Claim, 2> claims_whose_errors_cancel(const Suite& suite) {
  const std::vector<Claim> valid = ClaimSampler(suite, 13).next(2);
  std::array claims = {valid[0], valid[1]};
  std::swap(claims[0].signature, claims[1].signature);
  return claims;
}

}  // namespace pairbatch::testing
