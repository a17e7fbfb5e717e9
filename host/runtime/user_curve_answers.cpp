#include "host/runtime/user_curve_answers.hpp"

#include <algorithm>
#include <map>
#include <mutex>

#include <fmt/format.h>
#include <pairbatch/sampler.hpp>

#include "host/runtime/pairing_plans.hpp"

namespace pairbatch {
namespace {

std::vector<KnownAnswer> computed(const pairing::Curve& curve, pairing::Pairing pairing) {
  // Two of each shape, so that a constant result shows.
  std::vector<KnownAnswer> answers;
  Sampler sampler(curve.name, 1, "mixed");
  for (const pairing::Shape shape : curve.shapes()) {
    for (const std::size_t wanted = answers.size() + 2; answers.size() < wanted;) {
      Bytes record = sampler.next(1);
      if (curve.shape_of(record.data()) != shape) continue;
      answers.push_back({"a random pair", record});
    }
  }

  Bytes records;
  for (const KnownAnswer& each : answers) {
    records.insert(records.end(), each.record.begin(), each.record.end());
    std::ranges::rotate_copy(each.record, each.record.begin() + curve.element_bytes(),
                             std::back_inserter(records));
  }
  const Bytes results =
      PlanWorker(DeviceEngine::local(curve.field),
                 pairing_plan(curve, {pairing, curve.algorithms(pairing).front()}))
          .compute(curve.shapes().back(), records);

  auto next = results.begin();
  for (KnownAnswer& each : answers) {
    each.result.assign(next, next + curve.result_bytes());
    if (each.result.front() != 0 ||
        !std::equal(each.result.begin(), each.result.end(), next + curve.result_bytes())) {
      throw Error(ErrorCode::wrong_result,
                  fmt::format("the CPU's pairing on {} is not symmetric", curve.name));
    }
    next += 2L * curve.result_bytes();
  }
  const auto is_the_first = [&](const KnownAnswer& each) {
    return each.result == answers[0].result;
  };
  if (std::ranges::all_of(answers, is_the_first)) {
    throw Error(ErrorCode::wrong_result,
                fmt::format("the CPU's pairing on {} is constant", curve.name));
  }
  return answers;
}

}  // namespace

const std::vector<KnownAnswer>& user_curve_answers(const pairing::Curve& curve,
                                                   pairing::Pairing pairing) {
  static std::mutex mutex;
  static std::map<std::pair<const pairing::Curve*, pairing::Pairing>, std::vector<KnownAnswer>>
      known;
  const std::lock_guard lock(mutex);
  const std::pair key(&curve, pairing);
  if (!known.contains(key)) known.emplace(key, computed(curve, pairing));
  return known.at(key);
}

}  // namespace pairbatch
