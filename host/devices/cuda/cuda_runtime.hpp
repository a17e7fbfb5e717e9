// The CUDA runtime's statuses, current card and handles, as exceptions and objects.
#pragma once

#include <memory>
#include <new>
#include <string_view>

#include <cuda_runtime_api.h>
#include <fmt/format.h>

#include "host/devices/common/device.hpp"

namespace pairbatch::cuda {

inline void check(cudaError_t status, std::string_view doing) {
  if (status == cudaSuccess) return;
  const std::string cause = fmt::format("CUDA could not {}: {}", doing, cudaGetErrorString(status));
  if (status == cudaErrorMemoryAllocation) throw OutOfDeviceMemory(cause);
  throw Error(ErrorCode::device_failed, cause);
}

// Selects a card until its scope ends. The choice belongs to the thread, which may be the caller's.
// It restores the driver's context, as cudaSetDevice(0) would start one on a thread that had none.
class OnCard {
 public:
  OnCard(int card, std::nothrow_t) {
    static const auto get_context = from_driver<void**>("cuCtxGetCurrent");
    if (get_context != nullptr) get_context(&previous_);
    status_ = cudaSetDevice(card);
  }
  explicit OnCard(int card) : OnCard(card, std::nothrow) { check(status_, "select the card"); }
  OnCard(const OnCard&) = delete;
  OnCard& operator=(const OnCard&) = delete;
  ~OnCard() {
    static const auto set_context = from_driver<void*>("cuCtxSetCurrent");
    if (set_context != nullptr) set_context(previous_);
  }

 private:
  template <class Argument>
  static auto from_driver(const char* name) -> int (*)(Argument) {
    void* address = nullptr;
    cudaGetDriverEntryPointByVersion(name, &address, 12000, cudaEnableDefault, nullptr);
    return reinterpret_cast<int (*)(Argument)>(address);
  }

  void* previous_ = nullptr;
  cudaError_t status_;
};

template <auto Release>
struct Releaser {
  int card = 0;

  template <class Handle>
  void operator()(Handle handle) const {
    const OnCard on_card(card, std::nothrow);
    Release(handle);
  }
};

struct WipingReleaser {
  int card = 0;
  std::size_t secret_bytes = 0;

  void operator()(void* memory) const {
    const OnCard on_card(card, std::nothrow);
    if (secret_bytes > 0) cudaMemset(memory, 0, secret_bytes);
    cudaFree(memory);
  }
};

using DeviceMemory = std::unique_ptr<void, WipingReleaser>;
using PinnedMemory = std::unique_ptr<void, Releaser<cudaFreeHost>>;
using Stream = std::unique_ptr<std::remove_pointer_t<cudaStream_t>, Releaser<cudaStreamDestroy>>;
using Event = std::unique_ptr<std::remove_pointer_t<cudaEvent_t>, Releaser<cudaEventDestroy>>;
using Library = std::unique_ptr<std::remove_pointer_t<cudaLibrary_t>, Releaser<cudaLibraryUnload>>;

}  // namespace pairbatch::cuda
