#pragma once

#include "host/api/names.hpp"
#include "host/workers/device_worker.hpp"

namespace pairbatch {

// One program on the CPU's best engine, which runs on the calling thread.
class LocalKernel {
  FoundDevice cpu_ = device_named("cpu");
  std::unique_ptr<Device> device_ = cpu_.open({.threads = 1});

 public:
  LocalKernel(const Field& field, const program::Program& program)
      : worker(*device_, device_->load(field, program, variants_for(cpu_.info, field).front())) {}

  // A secret program gives secret results, and leaves nothing of its records behind, even if it is
  // interrupted.
  Storage<std::uint8_t> compute(std::span<const std::uint8_t> records);

  DeviceWorker worker;

 private:
  void wipe(std::size_t records);
};

}  // namespace pairbatch
