#include "host/signatures/local_runner.hpp"

#include "host/api/names.hpp"
#include "host/signatures/secrets.hpp"
#include "host/workers/device_worker.hpp"
#include "host/workers/known_answers.hpp"
#include "kernels/pairing/programs.hpp"

namespace pairbatch::signature {
namespace {

class LocalRunner {
 public:
  explicit LocalRunner(const Toolkit& toolkit)
      : toolkit_(toolkit), variant_(variants_for(cpu_.info, toolkit.curve.field).front()) {
    std::call_once(toolkit.proof_on_cpu, [&, &curve = toolkit.curve] {
      DeviceWorker worker(*device_, load(pairing_program(curve, curve.pairings().front())));
      prove(worker, curve, curve.pairings().front(), pairing::Shape::dd, 4);
    });
  }

  Rows run(Step step, const Rows& records) {
    std::unique_ptr<DeviceWorker>& worker = workers_[step];
    if (!worker)
      worker = std::make_unique<DeviceWorker>(*device_, load(toolkit_.programs(step).back()));
    const Bytes results = worker->compute({}, records.bytes());
    if (step.stage == Stage::multiply) wipe(*worker, records.size());
    return Rows::joined(std::array{View(results)}, worker->kernel().result_bytes);
  }

 private:
  std::unique_ptr<Kernel> load(const program::Program& program) {
    return device_->load(toolkit_.curve.field, program, variant_);
  }

  const Toolkit& toolkit_;
  FoundDevice cpu_ = device_named("cpu");
  std::string variant_;
  std::unique_ptr<Device> device_ = cpu_.open({.threads = 1});
  std::map<Step, std::unique_ptr<DeviceWorker>> workers_;
};

}  // namespace

Runner local_runner(const Toolkit& toolkit) {
  return [runner = std::make_shared<LocalRunner>(toolkit)](Step step, const Rows& records) {
    return runner->run(step, records);
  };
}

}  // namespace pairbatch::signature
