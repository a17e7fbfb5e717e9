#include "host/api/fleet.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <pairbatch/error.hpp>

#include "host/api/names.hpp"
#include "host/devices/thread_pool.hpp"
#include "host/workers/device_worker.hpp"
#include "host/workers/known_answers.hpp"
#include "host/workers/reference_worker.hpp"
#include "kernels/pairing/programs.hpp"

namespace pairbatch {
namespace {

// The reference is slow and has no lanes: a bad record, two pairings and an identity will do.
constexpr std::size_t reference_known_answers = 4;

}  // namespace

Fleet::Fleet(const Options& options) : engine_(options.engine), batch_(options.batch) {
  settings_.threads = options.threads == 0 ? available_cores() : options.threads;
  if (options.on_notice) settings_.notify = options.on_notice;
  if (options.devices == std::vector<std::string>{"auto"}) return;
  for (const std::string& name : options.devices) {
    if (name == "auto") {
      throw Error(ErrorCode::invalid_argument, "the device auto cannot be combined with others");
    }
    FoundDevice found = device_named(name);
    const auto is_same = [&](const FoundDevice& other) {
      return other.info.name == found.info.name;
    };
    if (std::ranges::none_of(named_, is_same)) named_.push_back(std::move(found));
  }
}

std::vector<ProvenWorker> Fleet::workers_for(const pairing::Curve& curve,
                                             pairing::Pairing pairing) {
  std::vector<ProvenWorker> workers;
  if (named_.empty()) workers.push_back(first_working_device(curve, pairing));
  for (const FoundDevice& found : named_) {
    workers.push_back(first_working_engine(found, curve, pairing));
  }
  return workers;
}

ProvenWorker Fleet::reference_for(const pairing::Curve& curve, pairing::Pairing pairing) const {
  const DeviceInfo info = device_named(reference_name).info;
  auto worker = make_reference_worker(curve, pairing, settings_.threads);
  prove(*worker, curve, pairing, reference_known_answers);
  return {{info.name, info.description, info.variants.front(), 1, 1, settings_.threads},
          std::move(worker)};
}

ProvenWorker Fleet::first_working_device(const pairing::Curve& curve, pairing::Pairing pairing) {
  for (const char* kind : {"cuda", "opencl"}) {
    for (const FoundDevice& found : devices_of_kind(kind)) {
      if (!found.is_gpu) continue;
      try {
        return first_working_engine(found, curve, pairing);
      } catch (const Error& error) {
        settings_.notify(error.what());
      }
    }
  }
  ProvenWorker cpu = first_working_engine(device_named("cpu"), curve, pairing);
  settings_.notify("no usable GPU, so running on the cpu; `pairbatch devices` says why");
  return cpu;
}

ProvenWorker Fleet::first_working_engine(const FoundDevice& found, const pairing::Curve& curve,
                                         pairing::Pairing pairing) {
  const std::vector<std::string> variants = variants_named(found.info, engine_);
  for (std::size_t i = 0;; ++i) {
    try {
      return start(found, variants[i], curve, pairing);
    } catch (const Error& error) {
      const std::string failure =
          fmt::format("cannot use {} on {}: {}", variants[i], found.info.name, error.what());
      if (i + 1 == variants.size()) throw Error(error.code(), failure);
      settings_.notify(fmt::format("{}; trying {}", failure, variants[i + 1]));
    }
  }
}

ProvenWorker Fleet::start(const FoundDevice& found, const std::string& variant,
                          const pairing::Curve& curve, pairing::Pairing pairing) {
  const DeviceInfo& info = found.info;
  if (info.name == reference_name) return reference_for(curve, pairing);
  std::unique_ptr<Device>& device = opened_[info.name];
  if (!device) device = found.open(settings_);
  auto worker = std::make_unique<DeviceWorker>(
      *device, device->load(curve.field, pairing_program(curve, pairing), variant), batch_);
  const std::size_t lanes = worker->kernel().shape.lanes;
  // Every lane that a launch can use, and the start of a second group.
  prove(*worker, curve, pairing, std::max<std::size_t>(std::min(lanes, worker->batch()), 32) + 1);
  return {{info.name, info.description, worker->kernel().variant, lanes, worker->batch(),
           info.name == "cpu" ? settings_.threads : 0},
          std::move(worker)};
}

}  // namespace pairbatch
