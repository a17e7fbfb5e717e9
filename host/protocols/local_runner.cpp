#include "host/protocols/local_runner.hpp"

#include "host/runtime/known_answers.hpp"
#include "host/runtime/local_kernel.hpp"
#include "host/runtime/program_cache.hpp"

namespace pairbatch::signature {
namespace {

class LocalRunner {
 public:
  explicit LocalRunner(const StagePrograms& toolkit) : toolkit_(toolkit) {
    std::call_once(toolkit.self_test_on_cpu, [&curve = toolkit.curve] {
      LocalKernel kernel(curve.field, cached_pairing_program(curve));
      self_test(kernel.worker, curve, curve.pairings().front(), pairing::Shape::dd, 4);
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
  const StagePrograms& toolkit_;
  std::map<Step, LocalKernel> kernels_;
};

}  // namespace

Runner local_runner(const StagePrograms& toolkit) {
  return [runner = std::make_shared<LocalRunner>(toolkit)](Step step, const Rows& records) {
    return runner->run(step, records);
  };
}

}  // namespace pairbatch::signature
