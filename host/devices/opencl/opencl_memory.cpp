#include "host/devices/opencl/opencl_memory.hpp"

#include <fmt/format.h>

namespace pairbatch::opencl {

DeviceMemory::DeviceMemory(Housekeeping owner, std::size_t bytes, Secrecy secrecy)
    : queue_(owner.queue),
      memory_(create(fmt::format("allocate {} bytes", bytes), cl().CreateBuffer, owner.context,
                     cl_mem_flags{CL_MEM_READ_WRITE}, bytes, nullptr)),
      bytes_(bytes),
      secrecy_(secrecy) {}

// NOLINTNEXTLINE(bugprone-exception-escape): cl() cannot fail once it has made a buffer.
DeviceMemory::~DeviceMemory() {
  if (secrecy_ == Secrecy::none) return;
  const cl_uchar zero = 0;
  cl().EnqueueFillBuffer(queue_, get(), &zero, sizeof(zero), 0, bytes_, 0, nullptr, nullptr);
  cl().Finish(queue_);
}

PinnedMemory::PinnedMemory(Housekeeping owner, std::size_t bytes)
    : queue_(owner.queue),
      memory_(create(fmt::format("pin {} bytes", bytes), cl().CreateBuffer, owner.context,
                     cl_mem_flags{CL_MEM_READ_WRITE | CL_MEM_ALLOC_HOST_PTR}, bytes, nullptr)) {
  cl_int status = CL_SUCCESS;
  void* const start =
      cl().EnqueueMapBuffer(queue_, memory_.get(), CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 0, bytes, 0,
                            nullptr, nullptr, &status);
  check(status, fmt::format("map {} bytes", bytes));
  mapped_ = {static_cast<std::uint8_t*>(start), bytes};
}

// NOLINTNEXTLINE(bugprone-exception-escape): likewise.
PinnedMemory::~PinnedMemory() {
  cl().EnqueueUnmapMemObject(queue_, memory_.get(), mapped_.data(), 0, nullptr, nullptr);
  cl().Finish(queue_);
}

}  // namespace pairbatch::opencl
