#include "kernels/pairing/programs.hpp"

#include <pairbatch/status.hpp>

#include "kernels/pairing/evaluation.hpp"
#include "kernels/pairing/results.hpp"
#include "kernels/trace_zero/pairings.hpp"
#include "kernels/weierstrass/pairings.hpp"

namespace pairbatch::pairing {
namespace {

using enum Status;

// In the order in which they are looked for.
using Faults = std::array<Status, 4>;
constexpr Faults faults_of_p = {p_malformed, p_outside_field, p_off_curve, p_outside_subgroup};
constexpr Faults faults_of_q = {q_malformed, q_outside_field, q_off_curve, q_outside_subgroup};

Fq status_of(const Argument& argument, const Membership& membership, const Faults& faults) {
  return select(argument.is_identity, 0,
                program::first_failure<Status>({{argument.is_well_formed, faults[0]},
                                                {argument.is_in_field, faults[1]},
                                                {membership.is_on_curve, faults[2]},
                                                {membership.is_in_subgroup, faults[3]}}));
}

Fq first_fault(Fq first, Fq second) { return select(is_zero(first), second, first); }

template <class Evaluate>
void write_evaluation(const Curve& curve, Shape shape, const Evaluate& evaluate) {
  const Argument p = read_argument(curve, Side::p, shape);
  const Argument q = read_argument(curve, Side::q, shape);
  const Evaluation evaluation = evaluate(p, q);
  const Fq p_status = status_of(p, evaluation.p, faults_of_p);
  write_result(curve, first_fault(p_status, status_of(q, evaluation.q, faults_of_q)),
               p.is_identity | q.is_identity, evaluation.value);
}

Fq read_status(std::uint32_t offset) {
  std::vector<std::pair<Mask, Status>> conditions;
  for (const Faults& faults : {faults_of_p, faults_of_q}) {
    for (const Status fault : faults) {
      conditions.emplace_back(!program::byte_equals(offset, static_cast<std::uint8_t>(fault)),
                              fault);
    }
  }
  return program::first_failure(conditions);
}

}  // namespace

program::Program pairing_program(const Curve& curve, Method method, Shape shape) {
  return program::record(curve.field, curve.record_bytes(), curve.result_bytes(), [&] {
    write_evaluation(curve, shape, [&](const Argument& p, const Argument& q) {
      return evaluate(curve, method, p, q);
    });
  });
}

program::Program pairing_program(const Curve& curve, Pairing pairing, Shape shape) {
  return pairing_program(curve, {pairing, curve.algorithms(pairing).front()}, shape);
}

program::Program one_loop_program(const Curve& curve) {
  return program::record(curve.field, curve.record_bytes() + 1, curve.result_bytes(), [&] {
    std::vector<Mask> is_loop(curve.degree_of_p());
    for (std::uint32_t i = 0; i < curve.degree_of_p(); ++i) {
      is_loop[i] = program::byte_equals(curve.record_bytes(), static_cast<std::uint8_t>(i));
    }
    write_evaluation(curve, Shape::dd, [&](const Argument& p, const Argument& q) {
      return (curve.field.is_prime() ? weierstrass::one_loop : trace_zero::one_loop)(curve, is_loop,
                                                                                     p, q);
    });
  });
}

// Only loop 0 need know that p is outside the subgroup, and only loop 1 that q is.
program::Program joining_program(const Curve& curve, Pairing pairing) {
  const std::uint32_t loops = curve.degree_of_p();
  const std::uint32_t width = curve.field.bytes();
  return program::record(curve.field, loops * curve.result_bytes(), curve.result_bytes(), [&] {
    std::vector<std::vector<Fq>> values(loops);
    for (std::uint32_t loop = 0; loop < loops; ++loop) {
      for (std::uint32_t i = 0; i < curve.embedding_degree(); ++i) {
        values[loop].push_back(program::read(loop * curve.result_bytes() + 1 + i * width, width));
      }
    }
    const Fq first = read_status(0);
    write_result(curve, first_fault(first, read_status(curve.result_bytes())), {},
                 curve.field.is_prime() ? weierstrass::join_loops(curve, values)
                                        : trace_zero::join_loops(curve, pairing, values));
  });
}

}  // namespace pairbatch::pairing
