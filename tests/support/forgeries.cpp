#include "tests/support/forgeries.hpp"

#include <pairbatch/signer.hpp>

#include "host/protocols/decoding.hpp"
#include "host/runtime/names.hpp"
#include "kernels/groups/operations.hpp"

namespace pairbatch::testing {
namespace {

using groups::Operation;

// The whole twist, on the CPU. The group's addition holds on all of it, but its `scale` does not.
class Twist {
 public:
  explicit Twist(const pairing::Curve& curve)
      : cpu_(DeviceEngine::local(curve.field)),
        executor_(*cpu_),
        steps(executor_, groups::GroupPrograms::of(curve, groups::Kind::g2)) {}

  Array decompress_unchecked(View compressed) {
    const Array lifted =
        steps.map(Operation::lift, executor_.upload(compressed, compressed.size()));
    return steps.read(lifted.column(0, steps.group.element_bytes())).members;
  }

  Array point_outside_g2() {
    Bytes compressed(steps.group.compressed_bytes());
    for (compressed.front() = 0x80; compressed.back() < 0xff; ++compressed.back()) {
      signature::Decoding decoding(steps, std::array{View(compressed)});
      if (decoding.statuses().front() == Status::p_outside_subgroup)
        return decompress_unchecked(compressed);
    }
    throw std::logic_error("decoding finds no point of the twist outside G2");
  }

  Array add(const Array& a, const Array& b) {
    return executor_.map(steps.programs.program(Operation::combine), std::array{a, b});
  }

  Array times(const mpz_class& n, const Array& point) {
    if (n == 1) return point;
    const Array half = times(n / 2, point);
    return n % 2 == 0 ? add(half, half) : add(add(half, half), point);
  }

  Bytes raw(const Array& point) {
    return copy_of(executor_.download(steps.map(Operation::to_raw, point)).bytes());
  }

 private:
  std::shared_ptr<DeviceEngine> cpu_;
  Executor executor_;

 public:
  const groups::GroupSteps steps;
};

}  // namespace

Bytes raw_twist_point_outside_g2(const pairing::Curve& curve) {
  Twist twist(curve);
  return twist.raw(twist.point_outside_g2());
}

// The twist has h r points, and 13^2 divides h.
Bytes point_of_order_13() {
  const pairing::Curve& curve = curve_named("bls12-381");
  Twist twist(curve);
  const mpz_class z(curve.as<pairing::SexticTwist>().z);
  mpz_class h = 0;
  for (const int coefficient : {1, -4, 5, 0, -4, 6, -4, -4, 13}) h = h * z + coefficient;
  const Array small =
      twist.times(h / (9 * 169) * twist.steps.programs.facts.r, twist.point_outside_g2());
  if (twist.raw(small).front() == 0 || twist.raw(twist.times(13, small)).front() != 0) {
    throw std::logic_error("the point does not have order 13");
  }
  return twist.steps.encode(small).front();
}

Bytes plus_any_point(const Bytes& signature, const Bytes& point) {
  Twist twist(curve_named("bls12-381"));
  return twist.steps
      .encode(twist.add(twist.decompress_unchecked(signature), twist.decompress_unchecked(point)))
      .front();
}

std::array<Claim, 2> claims_whose_errors_cancel(const Suite& suite) {
  const std::vector<Claim> valid = ClaimSampler(suite, 13).next(2);
  std::array claims = {valid[0], valid[1]};
  std::swap(claims[0].signature, claims[1].signature);
  return claims;
}

}  // namespace pairbatch::testing
