#include "kernels/prime/pairing_program.hpp"

#include <pairbatch/status.hpp>

#include "kernels/pairing/results.hpp"
#include "kernels/prime/ate.hpp"
#include "kernels/prime/raw_points.hpp"

namespace pairbatch::pairing::prime {

program::Program pairing_program(const Curve& curve, Pairing pairing) {
  using enum Status;
  return program::record(curve.field, curve.record_bytes(), curve.result_bytes(), [&] {
    const Parameters parameters(curve);
    const G1 g1(parameters);
    const ReadPoint<Fq> p = read_raw_point(curve, g1, 0);
    const ReadPoint<Fp2> q = read_raw_point(curve, G2(parameters), curve.element_bytes());
    const Mask p_has_order_r = g1.has_order_r(p.point);
    const auto [f, q_has_order_r] = miller(parameters, pairing, {p.point, q.point});

    const Fq status =
        program::first_failure<Status>({{p.is_well_formed, p_malformed},
                                        {p.is_in_field, p_outside_field},
                                        {p.is_on_curve, p_off_curve},
                                        {p.is_identity | p_has_order_r, p_outside_subgroup},
                                        {q.is_well_formed, q_malformed},
                                        {q.is_in_field, q_outside_field},
                                        {q.is_on_curve, q_off_curve},
                                        {q.is_identity | q_has_order_r, q_outside_subgroup}});
    write_result(curve, status, p.is_identity | q.is_identity,
                 program::parts_of(final_power(parameters, f)));
  });
}

}  // namespace pairbatch::pairing::prime
