// A device runs any field program, asynchronously, on buffers that stay resident between
// launches. Of pairings it knows only how to tell a record's shape. Every failure is thrown as an
// Error.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <pairbatch/catalogue.hpp>
#include <pairbatch/context.hpp>
#include <pairbatch/error.hpp>

#include "host/devices/common/kernel_cache.hpp"
#include "kernels/compiler/field.hpp"
#include "kernels/compiler/program.hpp"
#include "kernels/runtime/kernel.hpp"

namespace pairbatch {

// A smaller launch may yet succeed.
struct OutOfDeviceMemory : Error {
  explicit OutOfDeviceMemory(const std::string& message)
      : Error(ErrorCode::device_failed, message) {}
};

// A program, loaded for one engine on one device.
struct Kernel {
  Kernel(const program::Program& program, std::string variant_name, const GroupShape& group)
      : variant(std::move(variant_name)),
        shape(group),
        registers(program.main().registers),
        record_bytes(program.record_bytes),
        result_bytes(program.result_bytes),
        secrecy(program.secrecy()) {}
  Kernel(const Kernel&) = delete;
  Kernel& operator=(const Kernel&) = delete;
  virtual ~Kernel() = default;

  [[nodiscard]] std::size_t local_bytes() const { return shape.local_bytes(registers); }
  [[nodiscard]] std::size_t workspace_bytes(std::size_t records) const {
    return shape.groups(records) * shape.workspace_bytes(registers);
  }

  // Cuts the preferred batch, to whole groups, so that a launch takes no more memory than this.
  void fit_into(std::size_t bytes) {
    const std::size_t of_a_group = workspace_bytes(1) + shape.lanes * (record_bytes + result_bytes);
    preferred_batch =
        std::min(preferred_batch, std::max<std::size_t>(bytes / of_a_group, 1) * shape.lanes);
  }

  // Of one record, once a simulator has run one. Otherwise 0.
  [[nodiscard]] virtual std::uint64_t cycles() const { return 0; }

  std::string variant;
  GroupShape shape;
  std::size_t registers;
  std::size_t record_bytes;
  std::size_t result_bytes;
  Secrecy secrecy;
  std::size_t wave = 1;             // records that take no longer than one does
  std::size_t preferred_batch = 0;  // records that keep the whole device busy
};

// Each queue of each program keeps its own memory, and a verifier has a dozen programs.
inline constexpr std::size_t launches_in_memory = 32;

// Device memory, with a mirror on the host that copies to and from it go through.
class Buffer {
 public:
  virtual ~Buffer() = default;
  virtual std::span<std::uint8_t> host() = 0;

  // On the device, where its API has such a thing.
  virtual void* address() { return nullptr; }
};

// Work runs in the order given, and overlaps that of other queues. Kernels and buffers must be
// of the same device, and left alone until wait() returns or the queue is destroyed.
class Queue {
 public:
  virtual ~Queue() = default;
  virtual void upload(Buffer& buffer, std::size_t bytes) = 0;
  virtual void launch(const Kernel& kernel, Buffer& records, Buffer& results,
                      std::size_t count) = 0;  // count is at least 1
  virtual void download(Buffer& buffer, std::size_t bytes) = 0;
  virtual void wait() = 0;

  // Within the device's memory.
  struct Place {
    Buffer& buffer;
    std::size_t offset;
  };
  virtual void copy(Place from, Place to, std::size_t bytes) = 0;

  // Runs each record at an address on the device through the kernel for its shape, and leaves the
  // results in order at another. There is one kernel, or one for each shape.
  virtual void launch_mixed(std::span<const Kernel* const> /*kernels*/, const void* /*records*/,
                            void* /*results*/, std::size_t /*count*/) {
    throw Error(ErrorCode::invalid_argument, "only CUDA cards take records in their own memory");
  }
};

// Must outlive all that it makes. Threads may use different queues at once, and share kernels.
class Device {
 public:
  virtual ~Device() = default;
  virtual std::unique_ptr<Kernel> load(const Field& field, const program::Program& program,
                                       const std::string& variant) = 0;
  virtual std::unique_ptr<Buffer> allocate(std::size_t bytes) = 0;
  virtual std::unique_ptr<Queue> make_queue() = 0;

  // For a secret kernel. Only the CPU is ever given records that are secret.
  virtual std::unique_ptr<Buffer> allocate_secret(std::size_t bytes) { return allocate(bytes); }

  // Whether launches go through someone else's code, which may drop them or never return.
  [[nodiscard]] virtual bool has_driver() const { return true; }

  // One computes while a second copies in and a third copies out.
  [[nodiscard]] virtual std::size_t useful_queues() const { return 3; }
};

struct DeviceSettings {
  std::size_t threads = 1;
  Notify notify = [](std::string_view) {};
  std::string fpga_image = {};  // a path
};

// A device that has been found but not opened, or the reason that one is missing.
struct FoundDevice {
  DeviceInfo info;
  std::function<std::unique_ptr<Device>(const DeviceSettings&)> open;
  Timing timing = Timing::measured;

  static FoundDevice missing(std::string name, std::string reason) {
    return {{.name = std::move(name), .reason = std::move(reason)}};
  }
};

// Each gives at least one entry, and fills in variants but not engines.
std::vector<FoundDevice> find_cpu_devices();
std::vector<FoundDevice> find_cuda_devices();
std::vector<FoundDevice> find_opencl_devices();
std::vector<FoundDevice> find_fpga_boards();
std::vector<FoundDevice> find_fpga_emulator();
std::vector<FoundDevice> find_fpga_simulator();

}  // namespace pairbatch
