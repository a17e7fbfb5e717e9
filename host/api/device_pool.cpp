#include "host/api/device_pool.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <pairbatch/error.hpp>

#include "host/devices/common/gpu_presence.hpp"
#include "host/devices/cpu/thread_pool.hpp"
#include "host/runtime/device_worker.hpp"
#include "host/runtime/known_answers.hpp"
#include "host/runtime/multipliers.hpp"
#include "host/runtime/names.hpp"
#include "host/runtime/reference_worker.hpp"

namespace pairbatch {
namespace {

// A first estimate of each shape's speed, from one record, now that the kernels are warm.
void time_one_wave(scheduler::Assignment& assignment, const pairing::Curve& curve,
                   pairing::Pairing pairing) {
  const std::vector<KnownAnswer> answers = known_answers(curve, pairing);
  for (const pairing::Shape shape : curve.shapes()) {
    const auto has_shape = [&](const KnownAnswer& each) {
      return curve.shape_of(each.record.data()) == shape;
    };
    const scheduler::Time start = scheduler::Clock::now();
    assignment.worker->compute(shape, std::ranges::find_if(answers, has_shape)->record);
    assignment.learn(shape, 1, scheduler::Clock::now() - start);
  }
}

bool takes_an_image(std::string_view device) {
  return device.starts_with("fpga") && device != "fpga-sim";
}

// Every lane that a launch can use, and the start of a second group. A device with one lane is
// slow, and a bad record and two pairings will do.
std::size_t self_test_records(const Capacity& capacity) {
  return capacity.lanes == 1
             ? 3
             : std::max<std::size_t>(std::min(capacity.lanes, capacity.batch), 32) + 1;
}

}  // namespace

DevicePool::DevicePool(const Options& options)
    : engine_(options.engine), algorithm_(options.algorithm), batch_(options.batch) {
  settings_.threads = options.threads == 0 ? available_cores() : options.threads;
  if (options.on_notice) settings_.notify = options.on_notice;
  settings_.fpga_image = options.fpga_image;
  if (!options.fpga_image.empty() && std::ranges::none_of(options.devices, takes_an_image)) {
    throw Error(ErrorCode::invalid_argument, "an image is only for the devices fpga and fpga-emu");
  }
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

std::vector<TestedWorker> DevicePool::workers_for(const pairing::Curve& curve,
                                                  pairing::Pairing pairing) {
  const pairing::Method method = {pairing, algorithm_named(curve, pairing, algorithm_)};
  PairingPrograms programs(curve, method);
  std::vector<TestedWorker> workers =
      workers_for({curve, [&] { return reference_for(curve, pairing); },
                   [&](const FoundDevice& found, Device& device, const Tuning& tuning) {
                     return start(found, device, tuning, programs);
                   },
                   pairing});
  for (TestedWorker& each : workers) {
    if (named_.size() > 1) time_one_wave(each.assignment, curve, pairing);
  }
  return workers;
}

std::vector<TestedWorker> DevicePool::workers_for(const groups::GroupPrograms& kit) {
  constexpr groups::Operation multiply = groups::Operation::multiply;
  const auto proven = [&](std::unique_ptr<Worker> worker) {
    kit.self_test([&](groups::View records) { return worker->compute({}, records); },
                  self_test_records(worker->capacity({})));
    return worker;
  };
  const auto on_reference = [&] {
    return placed_on_reference(proven(make_reference_worker(kit, multiply, settings_.threads)));
  };
  const auto on_device = [&](const FoundDevice& found, Device& device, const Tuning& tuning) {
    const auto& [variant, batch] = tuning;
    auto worker = std::make_unique<DeviceWorker>(
        device, device.load(kit.group.curve.field, kit.program(multiply), variant), batch);
    return placed(found, variant, proven(with_recoding(kit, std::move(worker))));
  };
  return workers_for({kit.group.curve, on_reference, on_device});
}

std::vector<TestedWorker> DevicePool::workers_for(const Task& task) {
  if (named_.empty()) return automatic_workers(task);
  std::vector<TestedWorker> workers;
  workers.reserve(named_.size());
  for (const FoundDevice& found : named_) workers.push_back(first_working_engine(found, task));
  return workers;
}

TestedWorker DevicePool::reference_for(const pairing::Curve& curve,
                                       pairing::Pairing pairing) const {
  auto worker = make_reference_worker(curve, pairing, settings_.threads);
  self_test(*worker, curve, pairing, curve.shapes().back(),
            self_test_records(worker->capacity({})));
  return placed_on_reference(std::move(worker));
}

TestedWorker DevicePool::placed(const FoundDevice& found, const std::string& variant,
                                std::unique_ptr<Worker> worker) const {
  const DeviceInfo& info = found.info;
  const Capacity capacity = worker->capacity(pairing::Shape::dd);
  const bool has_threads = info.name == "cpu" || info.name == reference_name;
  return {{info.name, info.description, variant, capacity.lanes, capacity.batch,
           has_threads ? settings_.threads : 0, found.timing},
          {info.name, std::move(worker)}};
}

TestedWorker DevicePool::placed_on_reference(std::unique_ptr<Worker> worker) const {
  const FoundDevice found = device_named(reference_name);
  TestedWorker proven = placed(found, found.info.variants.front(), std::move(worker));
  proven.placement.algorithm = "definition";
  return proven;
}

std::unique_ptr<Worker> DevicePool::load(const Placement& proven, const Field& field,
                                         std::span<const program::Program> programs) {
  Device& device = *opened_.at(proven.device);
  // A printed kernel runs only its own program, and its family finds the table's for any other.
  const std::string variant = proven.engine == "clmul-printed" ? "clmul" : proven.engine;
  std::vector<std::unique_ptr<Kernel>> kernels;
  for (const program::Program& each : programs)
    kernels.push_back(device.load(field, each, variant));
  return std::make_unique<DeviceWorker>(device, std::move(kernels), batch_);
}

bool DevicePool::is_reference_alone() const {
  return named_.size() == 1 && named_.front().info.name == reference_name;
}

std::vector<TestedWorker> DevicePool::automatic_workers(const Task& task) {
  std::vector<TestedWorker> workers;
  for (const std::string_view kind : {"cuda", "opencl"}) {
    if (!workers.empty() || (kind == "opencl" && !may_have_opencl_gpu())) continue;
    for (const FoundDevice& found : devices_of_kind(kind)) {
      try {
        if (found.info.is_gpu && workers.empty()) workers.push_back(calibrated_engine(found, task));
      } catch (const Error& error) {
        settings_.notify(error.what());
      }
    }
  }
  const bool has_gpu = !workers.empty();
  if (has_gpu && !engine_.empty()) return workers;  // a named engine is never replaced
  const FoundDevice cpu = device_named("cpu");
  workers.push_back(has_gpu ? first_working_engine(cpu, task) : calibrated_engine(cpu, task));
  workers.back().assignment.is_standby = has_gpu;
  if (!has_gpu && has_graphics_card()) {
    settings_.notify("no usable GPU, so running on the cpu; `pairbatch devices` says why");
  }
  return workers;
}

TestedWorker DevicePool::calibrated_engine(const FoundDevice& found, const Task& task) {
  // A batch that the user chose may take minutes on the slower engines.
  if (!task.pairing || batch_ > 0) return first_working_engine(found, task);
  const Options options = {.engine = engine_,
                           .threads = settings_.threads,
                           .on_notice = settings_.notify,
                           .algorithm = algorithm_};
  return first_working_engine(found, task,
                              calibrated(found.info, options, task.curve, *task.pairing));
}

TestedWorker DevicePool::first_working_engine(const FoundDevice& found, const Task& task,
                                              const std::optional<Tuning>& tuning) {
  std::vector<std::string> variants = variants_named(found.info, engine_, task.curve);
  const auto is_tuned = [&](const std::string& variant) {
    return tuning && tuning->variant == variant;
  };
  std::erase_if(variants, is_tuned);
  if (tuning) variants.insert(variants.begin(), tuning->variant);
  for (std::size_t i = 0;; ++i) {
    try {
      if (found.info.name == reference_name) return task.on_reference();
      std::unique_ptr<Device>& device = opened_[found.info.name];
      if (!device) device = found.open(settings_);
      return task.on_device(found, *device,
                            {variants[i], is_tuned(variants[i]) ? tuning->batch : batch_});
    } catch (const Error& error) {
      const std::string failure =
          fmt::format("cannot use {} on {}: {}", variants[i], found.info.name, error.what());
      if (i + 1 == variants.size()) throw Error(error.code(), failure);
      settings_.notify(fmt::format("{}; trying {}", failure, variants[i + 1]));
    }
  }
}

TestedWorker DevicePool::start(const FoundDevice& found, Device& device, const Tuning& tuning,
                               PairingPrograms& programs) const {
  const pairing::Curve& curve = programs.curve;
  const auto [pairing, algorithm] = programs.method;
  auto [worker, kernels] = programs.load(device, tuning.variant, tuning.batch);

  std::vector<std::uint64_t> cycles;
  for (const pairing::Shape shape : curve.shapes()) {
    self_test(*worker, curve, pairing, shape, self_test_records(worker->capacity(shape)));
    if (found.timing == Timing::simulated) cycles.push_back(kernels[index_of(shape)]->cycles());
  }
  if (!cycles.empty() && algorithm == pairing::Algorithm::parallel) {
    cycles = {curve.degree_of_p() * cycles.front() + kernels.back()->cycles()};
  }
  TestedWorker proven = placed(found, kernels.front()->variant, std::move(worker));
  proven.placement.cycles = cycles;
  proven.placement.algorithm = name_of(algorithm);
  return proven;
}

}  // namespace pairbatch
