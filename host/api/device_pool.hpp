#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include <pairbatch/context.hpp>

#include "host/api/calibration.hpp"
#include "host/devices/common/device.hpp"
#include "host/runtime/device_worker.hpp"
#include "host/runtime/group_programs.hpp"
#include "host/runtime/pairing_worker.hpp"
#include "host/scheduler/job.hpp"

namespace pairbatch {

// A worker that has passed its known answers.
struct TestedWorker {
  Placement placement;
  scheduler::Assignment assignment;
};

// The devices that a context's options ask for. It picks an engine on each, and does whatever
// falling back the options allow. It must outlive its workers.
class DevicePool {
 public:
  // Throws Error if a named device is missing.
  explicit DevicePool(const Options& options);

  // With auto and a GPU, the CPU comes too, on standby.
  std::vector<TestedWorker> workers_for(const pairing::Curve& curve, pairing::Pairing pairing);
  // For a group's `multiply`.
  std::vector<TestedWorker> workers_for(const groups::GroupPrograms& kit);

  [[nodiscard]] TestedWorker reference_for(const pairing::Curve& curve,
                                           pairing::Pairing pairing) const;

  // Runs other programs, one for each shape, on the engine of a worker that has been proven.
  std::unique_ptr<Worker> load(const Placement& proven, const Field& field,
                               std::span<const program::Program> programs);

  [[nodiscard]] bool is_reference_alone() const;
  [[nodiscard]] std::size_t threads() const { return settings_.threads; }

 private:
  // How to make and prove a worker, on the reference and on any other device.
  struct Task {
    const pairing::Curve& curve;
    std::function<TestedWorker()> on_reference;
    std::function<TestedWorker(const FoundDevice&, Device&, const Tuning&)> on_device;
    std::optional<pairing::Pairing> pairing = {};  // what auto calibrates on
  };

  std::vector<TestedWorker> workers_for(const Task& task);
  std::vector<TestedWorker> automatic_workers(const Task& task);
  TestedWorker first_working_engine(const FoundDevice& found, const Task& task,
                                    const std::optional<Tuning>& tuning = {});
  TestedWorker calibrated_engine(const FoundDevice& found, const Task& task);
  TestedWorker start(const FoundDevice& found, Device& device, const Tuning& tuning,
                     PairingPrograms& programs) const;
  [[nodiscard]] TestedWorker placed(const FoundDevice& found, const std::string& variant,
                                    std::unique_ptr<Worker> worker) const;
  [[nodiscard]] TestedWorker placed_on_reference(std::unique_ptr<Worker> worker) const;

  std::string engine_;
  std::string algorithm_;
  std::size_t batch_;
  DeviceSettings settings_;
  std::vector<FoundDevice> named_;  // empty for auto
  std::map<std::string, std::unique_ptr<Device>> opened_;
};

}  // namespace pairbatch
