// The two kinds of memory that an OpenCL device uses. The queue that each is given must outlive it.
#pragma once

#include <cstdint>
#include <span>

#include "host/devices/opencl/opencl_api.hpp"
#include "kernels/compiler/secret_memory.hpp"

namespace pairbatch::opencl {

// A context, and a queue that runs no launches.
struct Housekeeping {
  cl_context context;
  cl_command_queue queue;
};

// On the device. If it is secret, it is wiped before it is freed.
class DeviceMemory {
 public:
  DeviceMemory(Housekeeping owner, std::size_t bytes, Secrecy secrecy = Secrecy::none);
  DeviceMemory(const DeviceMemory&) = delete;
  DeviceMemory& operator=(const DeviceMemory&) = delete;
  ~DeviceMemory();

  [[nodiscard]] cl_mem get() const { return memory_.get(); }
  [[nodiscard]] std::size_t size() const { return bytes_; }

 private:
  cl_command_queue queue_;
  Owned<cl_mem> memory_;
  std::size_t bytes_;
  Secrecy secrecy_;
};

// On the host, from the driver: it copies such memory by DMA, and any other through a second copy.
class PinnedMemory {
 public:
  PinnedMemory(Housekeeping owner, std::size_t bytes);
  PinnedMemory(const PinnedMemory&) = delete;
  PinnedMemory& operator=(const PinnedMemory&) = delete;
  ~PinnedMemory();

  [[nodiscard]] std::span<std::uint8_t> bytes() const { return mapped_; }

 private:
  cl_command_queue queue_;
  Owned<cl_mem> memory_;
  std::span<std::uint8_t> mapped_;
};

}  // namespace pairbatch::opencl
