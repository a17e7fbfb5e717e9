#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <vector>

#include "host/runtime/group_facts.hpp"
#include "kernels/signature/stages.hpp"

namespace pairbatch::signature {

// A curve's groups and its stage programs, each recorded once for the process, on first use.
class StagePrograms {
 public:
  static const StagePrograms& of(const pairing::Curve& curve);
  explicit StagePrograms(const pairing::Curve& named);

  // One program; but in small characteristic miller_1 is the pairing, with one for each shape.
  [[nodiscard]] const std::vector<program::Program>& programs(Step step) const;

  const pairing::Curve& curve;
  const GroupFacts facts;
  const std::unique_ptr<const Stages> stages;
  mutable std::once_flag self_test_on_cpu;  // for local_runner

 private:
  mutable std::mutex mutex_;
  mutable std::map<Step, std::vector<program::Program>> programs_;
};

}  // namespace pairbatch::signature
