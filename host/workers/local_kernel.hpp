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

  DeviceWorker worker;
};

}  // namespace pairbatch
