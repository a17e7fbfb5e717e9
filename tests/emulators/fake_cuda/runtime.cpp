#include <dlfcn.h>

#include <algorithm>
#include <array>
#include <condition_variable>
#include <cstring>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <utility>
#include <vector>

#include "host/devices/common/built_in_kernels.hpp"
#include "kernels/runtime/bytecode_format.h"
#include "tests/emulators/fake_cuda/machine.hpp"

struct CUstream_st {  // NOLINT(readability-identifier-naming)
  int card;
  std::vector<std::function<cudaError_t()>> work;
};

struct CUevent_st {  // NOLINT(readability-identifier-naming)
  cudaStream_t stream = nullptr;
};

namespace pairbatch::fake_cuda {
namespace {

constexpr int pinned = -1;  // in place of a card's number
constexpr std::size_t guard_bytes = 4096;

struct Allocation {
  int place;
  std::size_t bytes;
  std::vector<std::uint8_t> storage;
};

std::mutex mutex;
std::condition_variable work_was_added;
std::map<const std::uint8_t*, Allocation> allocations;
std::map<cudaStream_t, std::unique_ptr<CUstream_st>> streams;
std::map<const void*, std::size_t> allowed_shared_bytes;
std::vector<const CompiledKernel*> loaded_kernels;
std::map<cudaEvent_t, std::unique_ptr<CUevent_st>> events;
thread_local int current_card = 0;

bool require(bool holds, const std::string& complaint) {
  if (!holds) machine().complaints += complaint + '\n';
  return holds;
}

bool lies_in(int place, const void* address, std::size_t bytes) {
  const auto* const start = static_cast<const std::uint8_t*>(address);
  const auto after = allocations.upper_bound(start);
  if (after == allocations.begin()) return false;
  const auto& [base, allocation] = *std::prev(after);
  return allocation.place == place && start + bytes <= base + allocation.bytes;
}

cudaError_t allocate(int place, void** address, std::size_t bytes) {
  const std::lock_guard lock(mutex);
  if (bytes > machine().largest_allocation) return cudaErrorMemoryAllocation;
  std::vector<std::uint8_t> storage(bytes + guard_bytes, garbage);
  std::uint8_t* const start = storage.data();
  allocations.emplace(start, Allocation{place, bytes, std::move(storage)});
  *address = start;
  return cudaSuccess;
}

cudaError_t release(void* address, bool is_pinned) {
  const std::lock_guard lock(mutex);
  const auto entry = allocations.extract(static_cast<std::uint8_t*>(address));
  if (!require(entry && (entry.mapped().place == pinned) == is_pinned, "a bad free")) {
    return cudaErrorInvalidValue;
  }
  const auto guard = std::span(entry.mapped().storage).last(guard_bytes);
  require(std::cmp_equal(std::ranges::count(guard, garbage), guard_bytes),
          "a write past an allocation");
  if (machine().on_free) machine().on_free(entry.mapped().storage);
  return cudaSuccess;
}

cudaError_t enqueue(cudaStream_t stream, std::function<cudaError_t()> work) {
  const std::lock_guard lock(mutex);
  if (!require(streams.contains(stream) && stream->card == current_card, "another card's stream")) {
    return cudaErrorInvalidValue;
  }
  stream->work.push_back(std::move(work));
  const auto busy =
      std::ranges::count_if(streams, [](auto& each) { return !each.first->work.empty(); });
  machine().most_busy_streams =
      std::max(machine().most_busy_streams, static_cast<std::size_t>(busy));
  work_was_added.notify_all();
  return cudaSuccess;
}

const CompiledKernel& kernel_at(const void* function) {
  const auto is_it = [&](const CompiledKernel* kernel) {
    return reinterpret_cast<const void*>(kernel->entry) == function;
  };
  const std::lock_guard lock(mutex);
  const auto loaded = std::ranges::find_if(loaded_kernels, is_it);
  return loaded == loaded_kernels.end() ? **std::ranges::find_if(cuda_kernels(), is_it) : **loaded;
}

// The fake card runs only what the fake toolkit compiles.
[[maybe_unused]] const int uses_fake_toolkit = setenv("PAIRBATCH_NVCC", FAKE_NVCC, 1);

// The stand-in for NVRTC gives each library this name.
const CompiledKernel* kernel_of(cudaLibrary_t library) {
  return *static_cast<const CompiledKernel* const*>(dlsym(library, "pb_description"));
}

bool ends_a_table(const void* start, std::size_t bytes) {
  std::uint32_t opcode = 0;
  if (bytes < sizeof(pb_instruction)) return false;
  std::memcpy(&opcode, static_cast<const char*>(start) + bytes - sizeof(pb_instruction),
              sizeof(opcode));
  return opcode == PB_OP_HALT;
}

bool is_of(const CompiledKernel& kernel, const std::string& engine) {
  return !engine.empty() && std::string_view(kernel.variant).starts_with(engine);
}

struct Launch {
  const CompiledKernel* kernel;
  int card;
  unsigned blocks;
  unsigned threads;
  std::size_t shared_bytes;
  const std::uint32_t* table;
  const std::uint8_t* records;
  std::uint8_t* results;
  std::uint32_t count;
  void* workspace;

  cudaError_t operator()() const {
    if (machine().drops && machine().drops(Command::launch)) return cudaSuccess;
    if (machine().launches_fail ||
        !require(lies_in(card, table, 1), "a table is not on the card")) {
      return cudaErrorLaunchFailure;
    }
    const auto& header = *reinterpret_cast<const pb_bytecode_header*>(table);
    const std::size_t result_bytes = std::size_t{count} * header.result_bytes;
    const std::size_t workspace_bytes = blocks * kernel->shape.workspace_bytes(header.registers);
    if (!require(lies_in(card, records, std::size_t{count} * header.record_bytes) &&
                     lies_in(card, results, result_bytes) &&
                     (workspace_bytes == 0 || lies_in(card, workspace, workspace_bytes)),
                 "a kernel's buffer is too small, freed, or not on its card")) {
      return cudaErrorLaunchFailure;
    }
    for (unsigned block = 0; block < blocks; ++block) {
      const std::string fault = run_block(block, threads, shared_bytes, [this] {
        kernel->entry(table, records, results, count, workspace);
      });
      require(fault.empty(), fault);
    }
    ++machine().kernels_run;
    machine().largest_launch = std::max<std::size_t>(machine().largest_launch, count);
    if (is_of(*kernel, machine().wrong_engine)) results[result_bytes - 1] ^= 1;
    if (card == 1) ++machine().launches_on_card_1;
    return cudaSuccess;
  }
};

}  // namespace

Machine& machine() {
  static Machine the_machine;
  return the_machine;
}

std::size_t live_objects() {
  return allocations.size() + streams.size() + events.size() + loaded_kernels.size();
}

}  // namespace pairbatch::fake_cuda

using namespace pairbatch::fake_cuda;  // NOLINT(google-build-using-namespace)

const char* cudaGetErrorString(cudaError_t error) {
  if (error == cudaErrorMemoryAllocation) return "out of memory";
  if (error == cudaErrorNoKernelImageForDevice) return "no kernel image is available";
  return error == cudaErrorLaunchFailure ? "unspecified launch failure" : "invalid argument";
}

cudaError_t cudaGetDeviceCount(int* count) {
  if (machine().driver == cudaSuccess) *count = machine().cards;
  return machine().driver;
}

cudaError_t cudaGetDeviceProperties(cudaDeviceProp* properties, int /*device*/) {
  *properties = {"Fake card", machine().major, 0, 1, machine().shared_bytes};
  return cudaSuccess;
}

cudaError_t cudaGetLastError() { return cudaSuccess; }

// A card's context is its entry in this array.
cudaError_t cudaGetDriverEntryPointByVersion(const char* symbol, void** function,
                                             unsigned /*version*/, unsigned long long /*flags*/,
                                             void* /*found*/) {
  static std::array<char, 8> contexts;
  const auto get = +[](void** context) {
    *context = contexts.data() + current_card;
    return 0;
  };
  const auto set = +[](void* context) {
    current_card = static_cast<int>(static_cast<char*>(context) - contexts.data());
    return 0;
  };
  const bool gets = std::string_view(symbol) == "cuCtxGetCurrent";
  *function = gets ? reinterpret_cast<void*>(get) : reinterpret_cast<void*>(set);
  return cudaSuccess;
}

cudaError_t cudaPointerGetAttributes(cudaPointerAttributes* attributes, const void* address) {
  const std::lock_guard lock(mutex);
  *attributes = {};
  for (int card = 0; card < machine().cards; ++card) {
    if (lies_in(card, address, 1)) *attributes = {cudaMemoryTypeDevice, card};
  }
  return cudaSuccess;
}

cudaError_t cudaGetDevice(int* device) {
  *device = current_card;
  return cudaSuccess;
}

cudaError_t cudaSetDevice(int device) {
  current_card = device;
  return device < machine().cards ? cudaSuccess : cudaErrorInvalidValue;
}

cudaError_t cudaMalloc(void** address, std::size_t bytes) {
  return allocate(current_card, address, bytes);
}
cudaError_t cudaMallocHost(void** address, std::size_t bytes) {
  return allocate(pinned, address, bytes);
}
cudaError_t cudaFree(void* address) { return release(address, false); }
cudaError_t cudaFreeHost(void* address) { return release(address, true); }

cudaError_t cudaMemset(void* address, int byte, std::size_t bytes) {
  const std::lock_guard lock(mutex);
  if (!require(lies_in(current_card, address, bytes), "a fill is not on this card")) {
    return cudaErrorInvalidValue;
  }
  std::memset(address, byte, bytes);
  return cudaSuccess;
}

cudaError_t cudaMemGetInfo(std::size_t* unused, std::size_t* total) {
  *unused = *total = machine().free_bytes;
  return cudaSuccess;
}

cudaError_t cudaEventCreateWithFlags(cudaEvent_t* event, unsigned flags) {
  const std::lock_guard lock(mutex);
  require((flags & cudaEventBlockingSync) != 0, "an event whose wait would spin");
  auto created = std::make_unique<CUevent_st>();
  *event = created.get();
  events.emplace(*event, std::move(created));
  return cudaSuccess;
}

cudaError_t cudaEventDestroy(cudaEvent_t event) {
  const std::lock_guard lock(mutex);
  events.erase(event);
  return cudaSuccess;
}

cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream) {
  event->stream = stream;
  return cudaSuccess;
}

cudaError_t cudaEventSynchronize(cudaEvent_t event) { return cudaStreamSynchronize(event->stream); }

cudaError_t cudaStreamCreateWithFlags(cudaStream_t* stream, unsigned flags) {
  const std::lock_guard lock(mutex);
  require(flags == cudaStreamNonBlocking, "a stream that waits for the default stream");
  auto created = std::make_unique<CUstream_st>(CUstream_st{current_card});
  *stream = created.get();
  streams.emplace(*stream, std::move(created));
  return cudaSuccess;
}

cudaError_t cudaStreamDestroy(cudaStream_t stream) {
  const std::lock_guard lock(mutex);
  require(stream->work.empty(), "a stream was destroyed with work in it");
  streams.erase(stream);
  return cudaSuccess;
}

cudaError_t cudaStreamSynchronize(cudaStream_t stream) {
  if (stream == nullptr) {
    if (const auto work = std::exchange(machine().on_default_stream, {})) work();
    return cudaSuccess;
  }
  std::unique_lock lock(mutex);
  work_was_added.wait_for(lock, std::chrono::seconds(20), [&] {
    return stream->work.empty() ||
           machine().most_busy_streams >= machine().idle_until_streams_are_busy;
  });
  for (const auto& work : std::exchange(stream->work, {})) {
    if (const cudaError_t status = work(); status != cudaSuccess) return status;
  }
  return cudaSuccess;
}

cudaError_t cudaMemcpyAsync(void* to, const void* from, std::size_t bytes, cudaMemcpyKind kind,
                            cudaStream_t stream) {
  return enqueue(stream, [=] {
    const bool inward = kind == cudaMemcpyHostToDevice;
    const bool outward = kind == cudaMemcpyDeviceToHost;
    const Command command = inward ? Command::upload : outward ? Command::download : Command::copy;
    if (machine().drops && machine().drops(command)) return cudaSuccess;
    // Only a program's table may come from pageable memory, which the real runtime copies at once.
    const bool is_table = inward && !lies_in(pinned, from, 1) && ends_a_table(from, bytes);
    if (!require(lies_in(outward ? pinned : stream->card, to, bytes) &&
                     (is_table || lies_in(inward ? pinned : stream->card, from, bytes)),
                 "a copy is not within this card and pinned memory")) {
      return cudaErrorInvalidValue;
    }
    std::memcpy(to, from, bytes);
    if (inward || outward) machine().largest_transfer = std::max(machine().largest_transfer, bytes);
    return cudaSuccess;
  });
}

cudaError_t cudaLibraryLoadFromFile(cudaLibrary_t* library, const char* path, void* /*jit_options*/,
                                    void** /*jit_values*/, unsigned /*jit_count*/,
                                    void* /*options*/, void** /*values*/, unsigned /*count*/) {
  const std::lock_guard lock(mutex);
  *library = static_cast<cudaLibrary_t>(dlopen(path, RTLD_NOW | RTLD_LOCAL));
  if (*library == nullptr) return cudaErrorInvalidValue;
  loaded_kernels.push_back(kernel_of(*library));
  return cudaSuccess;
}

cudaError_t cudaLibraryGetKernel(cudaKernel_t* kernel, cudaLibrary_t library, const char* name) {
  *kernel = static_cast<cudaKernel_t>(dlsym(library, name));
  return *kernel == nullptr ? cudaErrorInvalidValue : cudaSuccess;
}

cudaError_t cudaLibraryUnload(cudaLibrary_t library) {
  const std::lock_guard lock(mutex);
  std::erase(loaded_kernels, kernel_of(library));
  dlclose(library);
  return cudaSuccess;
}

cudaError_t cudaFuncGetAttributes(cudaFuncAttributes* attributes, const void* function) {
  *attributes = {};
  return is_of(kernel_at(function), machine().refused_engine) ? cudaErrorNoKernelImageForDevice
                                                              : cudaSuccess;
}

cudaError_t cudaFuncSetAttribute(const void* function, cudaFuncAttribute /*attribute*/, int value) {
  const std::lock_guard lock(mutex);
  const auto bytes = static_cast<std::size_t>(value);
  if (bytes > machine().shared_bytes) return cudaErrorInvalidValue;
  allowed_shared_bytes[function] = bytes;
  return cudaSuccess;
}

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, const void* /*function*/,
                                                          int /*threads*/,
                                                          std::size_t /*shared_bytes*/) {
  *blocks = 1;
  return cudaSuccess;
}

cudaError_t cudaLaunchKernel(const void* function, dim3 grid, dim3 block, void** arguments,
                             std::size_t shared_bytes, cudaStream_t stream) {
  Launch launch{&kernel_at(function), current_card, grid.x, block.x, shared_bytes};
  const auto take = [&](auto& argument) { std::memcpy(&argument, *arguments++, sizeof(argument)); };
  take(launch.table);
  take(launch.records);
  take(launch.results);
  take(launch.count);
  take(launch.workspace);
  {
    const std::lock_guard lock(mutex);
    const std::size_t allowed = std::max(allowed_shared_bytes[function], std::size_t{48} * 1024);
    if (grid.x == 0 || block.x != launch.kernel->shape.threads || shared_bytes > allowed) {
      return cudaErrorInvalidValue;
    }
  }
  return enqueue(stream, launch);
}
