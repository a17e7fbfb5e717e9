#pragma once

#include "host/runtime/device_worker.hpp"
#include "host/runtime/names.hpp"

namespace pairbatch {

// One program on the CPU's best engine, which runs on the calling thread.
class LocalKernel {
 public:
  // These have no context to tell of a compilation. A program that wants to hear sets this first.
  static inline void (*notify)(std::string_view) = [](std::string_view) {};

 private:
  FoundDevice cpu_ = device_named("cpu");
  std::unique_ptr<Device> device_ = cpu_.open({.threads = 1, .notify = notify});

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
