#include "host/signatures/toolkit.hpp"

#include "kernels/pairing/programs.hpp"
#include "kernels/signature/prime_stages.hpp"
#include "kernels/signature/small_stages.hpp"

namespace pairbatch::signature {

const Toolkit& Toolkit::of(const pairing::Curve& curve) {
  static std::mutex mutex;
  static std::map<const pairing::Curve*, Toolkit> toolkits;
  const std::lock_guard lock(mutex);
  return toolkits.try_emplace(&curve, curve).first->second;
}

Toolkit::Toolkit(const pairing::Curve& named)
    : curve(named),
      facts(named),
      stages(named.field.is_prime() ? prime_stages(named)
                                    : small_stages(named, facts.order, facts.r)) {}

const std::vector<program::Program>& Toolkit::programs(Step step) const {
  const std::lock_guard lock(mutex_);
  if (const auto known = programs_.find(step); known != programs_.end()) return known->second;
  std::vector<program::Program> recorded;
  if (step.stage == Stage::miller_1 && !curve.field.is_prime()) {
    for (const pairing::Shape shape : curve.shapes()) {
      recorded.push_back(pairing_program(curve, curve.pairings().front(), shape));
    }
  } else {
    recorded.push_back(stages->program_for(step));
  }
  return programs_.emplace(step, std::move(recorded)).first->second;
}

}  // namespace pairbatch::signature
