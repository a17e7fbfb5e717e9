#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include <pairbatch/context.hpp>

#include "host/devices/device.hpp"
#include "host/scheduler/job.hpp"
#include "host/workers/device_worker.hpp"
#include "host/workers/pairing_worker.hpp"

namespace pairbatch {

// A worker that has passed its known answers.
struct ProvenWorker {
  Placement placement;
  scheduler::Assignment assignment;
};

// The devices that a context's options ask for. It picks an engine on each, and does whatever
// falling back the options allow. It must outlive its workers.
class Fleet {
 public:
  // Throws Error if a named device is missing.
  explicit Fleet(const Options& options);

  // With auto and a GPU, the CPU comes too, on standby.
  std::vector<ProvenWorker> workers_for(const pairing::Curve& curve, pairing::Pairing pairing);
  [[nodiscard]] ProvenWorker reference_for(const pairing::Curve& curve,
                                           pairing::Pairing pairing) const;

  // Runs other programs, one for each shape, on the engine of a worker that has been proven.
  std::unique_ptr<Worker> load(const Placement& proven, const Field& field,
                               std::span<const program::Program> programs);

  [[nodiscard]] bool is_reference_alone() const;
  [[nodiscard]] std::size_t threads() const { return settings_.threads; }

 private:
  std::vector<ProvenWorker> automatic_workers(PairingPrograms& programs);
  ProvenWorker first_working_engine(const FoundDevice& found, PairingPrograms& programs);
  ProvenWorker start(const FoundDevice& found, const std::string& variant,
                     PairingPrograms& programs);

  std::string engine_;
  std::string algorithm_;
  std::size_t batch_;
  DeviceSettings settings_;
  std::vector<FoundDevice> named_;  // empty for auto
  std::map<std::string, std::unique_ptr<Device>> opened_;
};

}  // namespace pairbatch
