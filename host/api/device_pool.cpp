#include "host/api/device_pool.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <pairbatch/error.hpp>

#include "host/devices/common/gpu_presence.hpp"
#include "host/devices/cpu/thread_pool.hpp"
#include "host/runtime/names.hpp"
#include "host/runtime/pairing_plans.hpp"
#include "host/runtime/reference_worker.hpp"

namespace pairbatch {
namespace {

// A first estimate of each shape's speed, from one record, now that the kernels are warm.
void time_one_wave(scheduler::Assignment& assignment, const Audition& audition) {
  for (const SelfTest& test : audition.self_tests) {
    const scheduler::Time start = scheduler::Clock::now();
    assignment.worker->compute(test.shape, test.answers.back().record);
    assignment.learn(test.shape, 1, scheduler::Clock::now() - start);
  }
}

// Of a pairing in each shape, once a simulator has run one.
std::vector<std::uint64_t> cycles_of(const PlanWorker& worker, DeviceEngine& engine,
                                     const pairing::Curve& curve, pairing::Method method) {
  if (method.algorithm == pairing::Algorithm::parallel) {
    return {curve.degree_of_p() * worker.kernel().cycles() +
            engine.kernel(joining_handle(curve, method.pairing)).cycles()};
  }
  std::vector<std::uint64_t> cycles;
  for (const pairing::Shape shape : curve.shapes()) cycles.push_back(worker.kernel(shape).cycles());
  return cycles;
}

bool takes_an_image(std::string_view device) {
  return device.starts_with("fpga") && device != "fpga-sim";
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

auto DevicePool::engines_for(const Audition& audition) -> std::vector<Candidate> {
  if (named_.empty()) return automatic_engines(audition);
  std::vector<Candidate> candidates;
  for (const FoundDevice& found : named_) {
    candidates.push_back(first_working_engine(found, audition));
    if (named_.size() > 1) time_one_wave(candidates.back().assignment, audition);
  }
  return candidates;
}

auto DevicePool::automatic_engines(const Audition& audition) -> std::vector<Candidate> {
  std::vector<Candidate> candidates;
  bool has_tried_a_gpu = false;
  for (const std::string_view kind : {"cuda", "opencl"}) {
    if (!candidates.empty() || (kind == "opencl" && !may_have_opencl_gpu())) continue;
    for (const FoundDevice& found : devices_of_kind(kind)) {
      if (!found.info.is_gpu || !candidates.empty()) continue;
      has_tried_a_gpu = true;
      try {
        candidates.push_back(calibrated_engine(found, audition));
      } catch (const Error& error) {
        settings_.notify(error.what());
      }
    }
  }
  const bool has_gpu = !candidates.empty();
  if (has_gpu && !engine_.empty()) return candidates;  // a named engine is never replaced
  const FoundDevice cpu = device_named("cpu");
  candidates.push_back(has_gpu ? first_working_engine(cpu, audition)
                               : calibrated_engine(cpu, audition));
  candidates.back().tested.is_standby = candidates.back().assignment.is_standby = has_gpu;
  if (!has_gpu && (has_tried_a_gpu || has_graphics_card())) {
    settings_.notify("no usable GPU, so running on the cpu; `pairbatch devices` says why");
  }
  return candidates;
}

auto DevicePool::calibrated_engine(const FoundDevice& found, const Audition& audition)
    -> Candidate {
  // A batch that the user chose may take minutes on the slower engines.
  if (!audition.method || batch_ > 0) return first_working_engine(found, audition);
  const Options options = {.engine = engine_,
                           .threads = settings_.threads,
                           .on_notice = settings_.notify,
                           .algorithm = algorithm_};
  return first_working_engine(
      found, audition, calibrated(found.info, options, audition.curve, audition.method->pairing));
}

auto DevicePool::first_working_engine(const FoundDevice& found, const Audition& audition,
                                      const std::optional<Tuning>& tuning) -> Candidate {
  std::vector<std::string> variants = variants_named(found.info, engine_, audition.curve);
  const auto is_tuned = [&](const std::string& variant) {
    return tuning && tuning->variant == variant;
  };
  std::erase_if(variants, is_tuned);
  if (tuning) variants.insert(variants.begin(), tuning->variant);
  for (std::size_t i = 0;; ++i) {
    try {
      return start(found, audition, {variants[i], is_tuned(variants[i]) ? tuning->batch : batch_});
    } catch (const Error& error) {
      const std::string failure =
          fmt::format("cannot use {} on {}: {}", variants[i], found.info.name, error.what());
      if (i + 1 == variants.size()) throw Error(error.code(), failure);
      settings_.notify(fmt::format("{}; trying {}", failure, variants[i + 1]));
    }
  }
}

auto DevicePool::start(const FoundDevice& found, const Audition& audition, const Tuning& tuning)
    -> Candidate {
  const DeviceInfo& info = found.info;
  TestedEngine tested = {{.device = info.name,
                          .description = info.description,
                          .engine = tuning.variant,
                          .timing = found.timing}};
  Placement& placement = tested.placement;
  if (info.name == "cpu" || info.name == reference_name) placement.threads = settings_.threads;

  std::unique_ptr<Worker> worker;
  if (info.name == reference_name) {
    worker = audition.on_reference();
    audition.self_tests.back().run(*worker);
    placement.algorithm = "definition";
  } else {
    tested.engine = engine_on(found, tuning.variant);
    auto on_device = std::make_unique<PlanWorker>(tested.engine, audition.plan(), tuning.batch);
    for (const SelfTest& test : audition.self_tests) test.run(*on_device);
    placement.engine = on_device->kernel().variant;
    if (audition.method) placement.algorithm = name_of(audition.method->algorithm);
    if (audition.method && found.timing == Timing::simulated) {
      placement.cycles = cycles_of(*on_device, *tested.engine, audition.curve, *audition.method);
    }
    worker = std::move(on_device);
  }
  placement.lanes = worker->capacity({}).lanes;
  placement.batch = worker->capacity({}).batch;
  return {std::move(tested), {info.name, std::move(worker)}};
}

std::shared_ptr<DeviceEngine> DevicePool::engine_on(const FoundDevice& found,
                                                    const std::string& variant) {
  std::shared_ptr<Device>& device = opened_[found.info.name];
  if (!device) device = found.open(settings_);
  std::shared_ptr<DeviceEngine>& engine = engines_[{found.info.name, variant}];
  if (!engine) engine = std::make_shared<DeviceEngine>(device, variant, counts);
  return engine;
}

}  // namespace pairbatch
