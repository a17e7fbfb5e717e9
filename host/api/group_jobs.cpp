// The part of a context's state that computes in groups, and products of pairings.
#include "host/api/context_state.hpp"
#include "host/runtime/names.hpp"
#include "host/runtime/reference_worker.hpp"
#include "kernels/pairing/programs.hpp"

namespace pairbatch {

using groups::GroupPrograms;
using groups::Operation;
using groups::View;

groups::Batches Context::State::batches_for(const GroupPrograms& kit) {
  return {kit, [this, &kit](Operation operation, View records) {
            const std::size_t count = records.size() / kit.record_bytes(operation);
            Bytes results(count * kit.result_bytes(operation));
            run(job_for(kit, operation), {count, records, results});
            return results;
          }};
}

// The known multiple proves the engines, and the other operations then run on those.
const PreparedJob& Context::State::job_for(const GroupPrograms& kit, Operation operation) {
  const pairing::Curve& curve = kit.group.curve;
  const bool has_reference = operation <= Operation::multiply;
  const auto start_job = [&](Operation its) {
    scheduler::Job job;
    if (options.check_rate > 0 && its <= Operation::multiply) {
      job.check = std::make_unique<SpotCheck>(make_reference_worker(kit, its, pool.threads()),
                                              options.check_rate);
    }
    return job;
  };
  const PreparedJob& proven = job_for({&curve, std::pair(&kit, Operation::multiply)}, [&] {
    return add_job({&curve}, start_job(Operation::multiply), pool.workers_for(kit));
  });
  return job_for({&curve, std::pair(&kit, operation)}, [&] {
    scheduler::Job job = start_job(operation);
    const auto is_reference = [](const Placement& each) { return each.device == reference_name; };
    if (has_reference && std::ranges::any_of(proven.placements, is_reference)) {
      job.assignments.push_back(
          {std::string(reference_name), make_reference_worker(kit, operation, pool.threads())});
    }
    load_beside(proven, std::span(&kit.program(operation), 1), job);
    return PreparedJob{&curve, false, scheduler.add_job(std::move(job))};
  });
}

pairing::Method Context::State::in_one_program(const pairing::Curve& curve,
                                               std::string_view pairing_name) const {
  const pairing::Pairing pairing = pairing_named(curve, pairing_name);
  const pairing::Algorithm chosen = algorithm_named(curve, pairing, options.algorithm);
  return {pairing, chosen == pairing::Algorithm::parallel ? pairing::Algorithm::tzv : chosen};
}

// The reference has whole pairings only, which need no final exponentiation.
Bytes Context::State::pair_products(const pairing::Curve& curve, std::string_view pairing_name,
                                    View records, std::size_t length) {
  const PreparedJob& proven = job_for(curve, pairing_name);
  const pairing::Method method = in_one_program(curve, pairing_name);
  const auto job_of = [&](Half half) -> const PreparedJob& {
    return job_for({&curve, std::pair(method.pairing, half)}, [&] {
      std::vector<program::Program> programs;
      for (const pairing::Shape shape : curve.shapes()) {
        if (half == Half::loop) programs.push_back(miller_program(curve, method, shape));
      }
      if (half == Half::final_exponentiation)
        programs.push_back(final_exponentiation_program(curve, method));
      scheduler::Job job;
      load_beside(proven, programs, job);
      return PreparedJob{&curve, programs.size() > 1, scheduler.add_job(std::move(job))};
    });
  };

  const std::size_t width = curve.result_bytes();
  const std::size_t count = records.size() / curve.record_bytes();
  Bytes factors(count * width);
  run(pool.is_reference_alone() ? proven : job_of(Half::loop), {count, records, factors});
  const Bytes products =
      batches_for(GroupPrograms::of(curve, groups::Kind::gt)).sum(factors, length).bytes;
  Bytes results = products;
  if (!pool.is_reference_alone()) {
    run(job_of(Half::final_exponentiation), {count / length, products, results});
  }

  for (std::size_t i = count; i-- > 0;) {
    if (factors[i * width] == 0) continue;
    std::copy_n(&factors[i * width], width, &results[i / length * width]);
  }
  return results;
}

}  // namespace pairbatch
