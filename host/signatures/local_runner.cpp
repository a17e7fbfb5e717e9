#include "host/signatures/local_runner.hpp"

#include "host/workers/known_answers.hpp"
#include "host/workers/local_kernel.hpp"
#include "kernels/pairing/programs.hpp"

namespace pairbatch::signature {
namespace {

class LocalRunner {
 public:
  explicit LocalRunner(const Toolkit& toolkit) : toolkit_(toolkit) {
    std::call_once(toolkit.proof_on_cpu, [&curve = toolkit.curve] {
      LocalKernel kernel(curve.field, pairing_program(curve, curve.pairings().front()));
      prove(kernel.worker, curve, curve.pairings().front(), pairing::Shape::dd, 4);
    });
  }

  Rows run(Step step, const Rows& records) {
    const program::Program& widest = toolkit_.programs(step).back();
    auto kernel = kernels_.find(step);
    if (kernel == kernels_.end()) {
      const bool takes_keys = step.stage == Stage::multiply;
      kernel =
          kernels_.try_emplace(step, toolkit_.curve.field, takes_keys ? as_secret(widest) : widest)
              .first;
    }
    const Storage<std::uint8_t> results = kernel->second.compute(records.bytes());
    return Rows::joined(std::array{View(results)}, widest.result_bytes);
  }

 private:
  const Toolkit& toolkit_;
  std::map<Step, LocalKernel> kernels_;
};

}  // namespace

Runner local_runner(const Toolkit& toolkit) {
  return [runner = std::make_shared<LocalRunner>(toolkit)](Step step, const Rows& records) {
    return runner->run(step, records);
  };
}

}  // namespace pairbatch::signature
