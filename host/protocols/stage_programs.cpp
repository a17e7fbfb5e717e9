#include "host/protocols/stage_programs.hpp"

#include <fmt/format.h>

#include "host/runtime/program_cache.hpp"
#include "kernels/signature/prime_stages.hpp"
#include "kernels/signature/small_stages.hpp"

namespace pairbatch::signature {

const StagePrograms& StagePrograms::of(const pairing::Curve& curve) {
  static std::mutex mutex;
  static std::map<const pairing::Curve*, StagePrograms> toolkits;
  const std::lock_guard lock(mutex);
  return toolkits.try_emplace(&curve, curve).first->second;
}

StagePrograms::StagePrograms(const pairing::Curve& named)
    : curve(named),
      facts(named),
      stages(named.field.is_prime() ? prime_stages(named)
                                    : small_stages(named, facts.order, facts.r)) {}

const std::vector<program::Program>& StagePrograms::programs(Step step) const {
  const std::lock_guard lock(mutex_);
  if (const auto known = programs_.find(step); known != programs_.end()) return known->second;
  std::vector<program::Program> recorded;
  if (step.stage == Stage::miller_1 && !curve.field.is_prime()) {
    for (const pairing::Shape shape : curve.shapes()) {
      recorded.push_back(cached_pairing_program(curve, shape));
    }
  } else {
    const std::string name =
        fmt::format("stage {} {}", name_of(step.stage), static_cast<int>(step.side));
    recorded.push_back(cached_program(curve, name, [&] { return stages->program_for(step); }));
  }
  return programs_.emplace(step, std::move(recorded)).first->second;
}

}  // namespace pairbatch::signature
