// The cuda devices. This is plain C++ over the runtime API, so the tests also build it against
// a fake of that API. Each queue is a stream, and each buffer's mirror is pinned, so one queue's
// copies overlap another's kernel.

#include <array>
#include <map>
#include <optional>

#include "host/devices/common/built_in_kernels.hpp"
#include "host/devices/common/canary.hpp"
#include "host/devices/common/device.hpp"
#include "host/devices/cuda/cuda_runtime.hpp"
#include "host/devices/cuda/nvrtc.hpp"
#include "host/devices/cuda/shape_partition.hpp"
#include "host/support/memory_file.hpp"
#include "host/support/require.hpp"
#include "kernels/codegen/bytecode.hpp"

namespace pairbatch {
namespace {

using namespace cuda;

DeviceMemory allocate_on_card(int card, std::size_t bytes, Secrecy secrecy = Secrecy::none) {
  const OnCard on_card(card);
  void* address = nullptr;
  check(cudaMalloc(&address, bytes), fmt::format("allocate {} bytes", bytes));
  return {address, {card, secrecy == Secrecy::secret ? bytes : 0}};
}

// A kernel that strays would break every later CUDA call of the process, the caller's included.
void require_on_card(int card, const void* address) {
  cudaPointerAttributes place{};
  const bool is_known = cudaPointerGetAttributes(&place, address) == cudaSuccess;
  require(is_known && (place.type == cudaMemoryTypeManaged ||
                       (place.type == cudaMemoryTypeDevice && place.device == card)),
          "the records and the results must be in the memory of cuda:{}", card);
}

struct CudaKernel final : Kernel {
  CudaKernel(const program::Program& program, const std::string& variant_name,
             const GroupShape& group, const void* its_function)
      : Kernel(program, variant_name, group), function(its_function) {}
  CudaKernel(const program::Program& program, const CompiledKernel& compiled)
      : CudaKernel(program, compiled.variant, compiled.shape,
                   reinterpret_cast<const void*>(compiled.entry)) {}

  const void* function;
  DeviceMemory table;
};

class CudaBuffer final : public Buffer {
 public:
  CudaBuffer(int card, std::size_t bytes) : bytes_(bytes), on_card_(allocate_on_card(card, bytes)) {
    const OnCard on_card(card);
    void* pinned = nullptr;
    check(cudaMallocHost(&pinned, bytes), fmt::format("pin {} bytes", bytes));
    pinned_ = {pinned, {card}};
  }

  std::span<std::uint8_t> host() override {
    return {static_cast<std::uint8_t*>(pinned_.get()), bytes_};
  }
  void* address() override { return on_card_.get(); }

 private:
  std::size_t bytes_;
  DeviceMemory on_card_;
  PinnedMemory pinned_;
};

class CudaQueue final : public Queue {
 public:
  explicit CudaQueue(int card) : card_(card) {
    const OnCard on_card(card_);
    cudaStream_t stream = nullptr;
    check(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking), "create a stream");
    stream_ = {stream, {card}};
    cudaEvent_t event = nullptr;
    check(cudaEventCreateWithFlags(&event, cudaEventBlockingSync | cudaEventDisableTiming),
          "create an event");
    finished_ = {event, {card}};
  }
  ~CudaQueue() override {
    const OnCard on_card(card_, std::nothrow);
    cudaStreamSynchronize(stream_.get());
  }

  void upload(Buffer& buffer, std::size_t bytes) override {
    copy(buffer.address(), buffer.host().data(), bytes, cudaMemcpyHostToDevice);
  }

  void download(Buffer& buffer, std::size_t bytes) override {
    copy(buffer.host().data(), buffer.address(), bytes, cudaMemcpyDeviceToHost);
  }

  void copy(Place from, Place to, std::size_t bytes) override {
    copy(static_cast<std::uint8_t*>(to.buffer.address()) + to.offset,
         static_cast<std::uint8_t*>(from.buffer.address()) + from.offset, bytes,
         cudaMemcpyDeviceToDevice);
  }

  void copy(void* to, const void* from, std::size_t bytes, cudaMemcpyKind direction) {
    const OnCard on_card(card_);
    check(cudaMemcpyAsync(to, from, bytes, direction, stream_.get()), "start a copy");
  }

  void launch(const Kernel& kernel, Buffer& records, Buffer& results, std::size_t count) override {
    launch_at(kernel, records.address(), results.address(), count);
  }

  void launch_mixed(std::span<const Kernel* const> kernels, const void* records, void* results,
                    std::size_t count) override {
    const OnCard on_card(card_);
    require_on_card(card_, records);
    require_on_card(card_, results);
    check(cudaStreamSynchronize(nullptr), "wait for the default stream");  // as DLPack asks
    if (kernels.size() == 1) return launch_with_canary(*kernels.front(), records, results, count);
    launch_sorted(kernels, static_cast<const std::uint8_t*>(records),
                  static_cast<std::uint8_t*>(results), count);
  }

  // Waiting on the stream itself would spin, and take a core from the host's share of the work.
  void wait() override {
    const OnCard on_card(card_);
    check(cudaEventRecord(finished_.get(), stream_.get()), "finish a launch");
    check(cudaEventSynchronize(finished_.get()), "finish a launch");
  }

 private:
  struct Scratch {
    DeviceMemory memory;
    std::size_t bytes = 0;
  };

  void* reserve(Scratch& scratch, std::size_t bytes, Secrecy secrecy = Secrecy::none) {
    if (bytes > scratch.bytes) {
      wait();  // an earlier launch may still be using the old memory
      scratch = {};
      scratch = {allocate_on_card(card_, bytes, secrecy), bytes};
    }
    return scratch.memory.get();
  }

  void launch_at(const Kernel& kernel, const void* from, void* to, std::size_t count) {
    const OnCard on_card(card_);
    const auto& loaded = static_cast<const CudaKernel&>(kernel);
    void* workspace = reserve(workspace_, kernel.workspace_bytes(count), kernel.secrecy);
    void* table = loaded.table.get();
    auto lanes = static_cast<std::uint32_t>(count);
    std::array<void*, 5> arguments = {&table, &from, &to, &lanes, &workspace};
    check(cudaLaunchKernel(loaded.function, dim3(static_cast<unsigned>(kernel.shape.groups(count))),
                           dim3(static_cast<unsigned>(kernel.shape.threads)), arguments.data(),
                           kernel.local_bytes(), stream_.get()),
          "launch a kernel");
  }

  // The caller's memory has no room past its last row, so the canary has a buffer of its own.
  template <class Work>
  void with_canary(void* rows, Rows written, const Work& work) {
    const std::size_t bytes = written.width + Canary::number_bytes;
    if (!canaries_ || canaries_->host().size() < 2 * bytes) canaries_.emplace(card_, 2 * bytes);
    const std::span<std::uint8_t> returned = canaries_->host().last(bytes);
    void* const last_row = static_cast<std::uint8_t*>(rows) + (written.count - 1) * written.width;
    const Canary canary(canaries_->host().first(bytes));
    upload(*canaries_, bytes);
    copy(last_row, canaries_->address(), written.width, cudaMemcpyDeviceToDevice);
    work();
    copy(canaries_->address(), last_row, written.width, cudaMemcpyDeviceToDevice);
    copy(returned.data(), canaries_->address(), bytes, cudaMemcpyDeviceToHost);
    wait();
    canary.check(returned);
  }

  void launch_with_canary(const Kernel& kernel, const void* from, void* to, std::size_t count) {
    with_canary(to, {count, kernel.result_bytes}, [&] { launch_at(kernel, from, to, count); });
  }

  void launch_sorted(std::span<const Kernel* const> kernels, const std::uint8_t* records,
                     std::uint8_t* results, std::size_t count) {
    const Rows in = {count, kernels.front()->record_bytes};
    const Rows out = {count, kernels.front()->result_bytes};
    auto* const order = static_cast<std::uint32_t*>(
        reserve(sorting_, count * (sizeof(std::uint32_t) + in.width + out.width)));
    auto* const sorted_records = reinterpret_cast<std::uint8_t*>(order + count);
    auto* const sorted_results = sorted_records + count * in.width;

    cudaGetLastError();  // Thrust would take an old error, which was dealt with, for its own
    decltype(partition_by_shape(records, in, sorted_records, order, stream_.get())) sizes{};
    with_canary(order, {count, sizeof(*order)}, [&] {
      sizes = partition_by_shape(records, in, sorted_records, order, stream_.get());
    });
    for (std::size_t shape = 0, first = 0; shape < sizes.size(); first += sizes[shape++]) {
      if (sizes[shape] == 0) continue;
      launch_with_canary(*kernels[shape], sorted_records + first * in.width,
                         sorted_results + first * out.width, sizes[shape]);
    }
    with_canary(results, out,
                [&] { scatter_back(sorted_results, out, order, results, stream_.get()); });
  }

  int card_;
  Stream stream_;
  Event finished_;
  std::optional<CudaBuffer> canaries_;
  Scratch workspace_;
  Scratch sorting_;
};

class CudaDevice final : public Device {
 public:
  CudaDevice(int card, const cudaDeviceProp& properties, Notify notify)
      : card_(card),
        architecture_(10 * properties.major + properties.minor),
        notify_(std::move(notify)),
        multiprocessors_(static_cast<std::size_t>(properties.multiProcessorCount)),
        most_shared_bytes_(properties.sharedMemPerBlockOptin) {}

  std::unique_ptr<Kernel> load(const Field& field, const program::Program& program,
                               const std::string& variant) override {
    const program::Bytecode table = program::encode(program);
    const OnCard on_card(card_);
    std::unique_ptr<CudaKernel> kernel = kernel_for(spec_for(field, program, variant), program);
    allow_shared_memory(*kernel);
    kernel->wave = resident_groups(*kernel) * kernel->shape.lanes;
    kernel->preferred_batch = waves_in_a_launch * kernel->wave;
    kernel->fit_into(free_bytes() / launches_in_memory);

    const std::size_t table_bytes = std::span(table).size_bytes();
    kernel->table = allocate_on_card(card_, table_bytes, program.secrecy());
    CudaQueue queue(card_);
    queue.copy(kernel->table.get(), table.data(), table_bytes, cudaMemcpyHostToDevice);
    queue.wait();
    return kernel;
  }

  std::unique_ptr<Buffer> allocate(std::size_t bytes) override {
    return std::make_unique<CudaBuffer>(card_, bytes);
  }

  std::unique_ptr<Queue> make_queue() override { return std::make_unique<CudaQueue>(card_); }

 private:
  // All groups take the same time, so a launch should be a whole number of cardfuls.
  static constexpr std::size_t waves_in_a_launch = 2;

  static std::size_t free_bytes() {
    std::size_t unused = 0;
    std::size_t total = 0;
    check(cudaMemGetInfo(&unused, &total), "measure its free memory");
    return unused;
  }

  [[nodiscard]] codegen::KernelSpec spec_for(const Field& field, const program::Program& program,
                                             const std::string& variant) const {
    using codegen::Platform;
    if (variant == "clmul" && program.fits_in_registers) {
      return {
          .variant = variant_named(Platform::cuda, variant), .field = field, .generated = &program};
    }
    const std::string name = variant == "clmul" ? "clmul-table" : variant;
    codegen::KernelSpec spec = {variant_named(Platform::cuda, name), field, true};
    // Registers go in shared memory if enough warps then fit. By a model of the two, clmul is the
    // sooner bound by device memory, and so is content with fewer.
    const std::size_t least_warps = variant == "cooperative" ? 4 : 2;
    const GroupShape shape = spec.shape();
    spec.local_registers =
        shape.local_registers &&
        least_warps * shape.local_bytes(program.main().registers) <= most_shared_bytes_;
    return spec;
  }

  std::unique_ptr<CudaKernel> kernel_for(const codegen::KernelSpec& spec,
                                         const program::Program& program) {
    if (const CompiledKernel* built_in = find_built_in(cuda_kernels(), spec)) {
      return std::make_unique<CudaKernel>(program, *built_in);
    }
    return std::make_unique<CudaKernel>(program, spec.name(), spec.shape(),
                                        compiled_function(spec));
  }

  const void* compiled_function(const codegen::KernelSpec& spec) {
    Library& library = libraries_[spec.source()];
    const auto load = [&](const std::string& cubin) {
      const MemoryFile code(cubin);
      cudaLibrary_t loaded = nullptr;
      check(cudaLibraryLoadFromFile(&loaded, code.path().c_str(), nullptr, nullptr, 0, nullptr,
                                    nullptr, 0),
            "load the compiled kernel");
      library = {loaded, {card_}};
      library_files_.push_back(code);
    };
    if (!library) load_machine_code(spec, architecture_, notify_, load);
    cudaKernel_t kernel = nullptr;
    check(cudaLibraryGetKernel(&kernel, library.get(), "pb_kernel"), "find the compiled kernel");
    return kernel;
  }

  // Programs share a function, so it is allowed all that the card has, not just this one's need.
  void allow_shared_memory(const CudaKernel& kernel) const {
    cudaFuncAttributes attributes{};
    check(cudaFuncGetAttributes(&attributes, kernel.function),
          "load the kernel (was it built for this card?)");
    const std::size_t spare_bytes = most_shared_bytes_ - attributes.sharedSizeBytes;
    if (kernel.local_bytes() > spare_bytes) {
      throw Error(ErrorCode::device_unavailable,
                  fmt::format("it needs {} bytes of shared memory, and the card has {}",
                              kernel.local_bytes(), spare_bytes));
    }
    check(cudaFuncSetAttribute(kernel.function, cudaFuncAttributeMaxDynamicSharedMemorySize,
                               static_cast<int>(spare_bytes)),
          "reserve shared memory");
  }

  [[nodiscard]] std::size_t resident_groups(const CudaKernel& kernel) const {
    int groups = 0;
    check(
        cudaOccupancyMaxActiveBlocksPerMultiprocessor(
            &groups, kernel.function, static_cast<int>(kernel.shape.threads), kernel.local_bytes()),
        "size a launch");
    return multiprocessors_ * static_cast<std::size_t>(std::max(groups, 1));
  }

  int card_;
  int architecture_;
  Notify notify_;
  std::size_t multiprocessors_;
  std::size_t most_shared_bytes_;
  std::vector<MemoryFile> library_files_;  // which the runtime may read only when it first launches
  std::map<std::string, Library> libraries_;
};

FoundDevice describe_card(int card) {
  const std::string name = fmt::format("cuda:{}", card);
  cudaDeviceProp properties{};
  if (const cudaError_t status = cudaGetDeviceProperties(&properties, card);
      status != cudaSuccess) {
    return FoundDevice::missing(name, cudaGetErrorString(status));
  }
  DeviceInfo info{.name = name,
                  .available = true,
                  .description = fmt::format("{} (sm_{}{})", &properties.name[0], properties.major,
                                             properties.minor),
                  .is_gpu = true};
  const bool knows_clmad =
      std::ranges::any_of(cuda_kernels(),
                          [](const CompiledKernel* kernel) {
                            return codegen::engine_of(kernel->variant) == "clmul";
                          }) ||
      nvrtc_has_clmad();
  if (properties.major < 8) {
    info.description += "; clmul needs sm_80 or later";
  } else if (!knows_clmad) {
    info.description += "; clmul needs CUDA 13.3 or later";
  }
  for (const codegen::Variant& each : variants_on(codegen::Platform::cuda)) {
    if (codegen::engine_of(each.name) == "clmul" && (properties.major < 8 || !knows_clmad))
      continue;
    info.variants.emplace_back(each.name);
  }
  return {info, [card, properties](const DeviceSettings& settings) {
            return std::make_unique<CudaDevice>(card, properties, settings.notify);
          }};
}

}  // namespace

std::vector<FoundDevice> find_cuda_devices() {
  int count = 0;
  const cudaError_t status = cudaGetDeviceCount(&count);
  if (status == cudaErrorInsufficientDriver) {
    return {FoundDevice::missing(
        "cuda", "no NVIDIA driver is installed, or it is too old; install driver 580 or newer")};
  }
  if (status == cudaErrorNoDevice || (status == cudaSuccess && count == 0)) {
    return {FoundDevice::missing("cuda", "the NVIDIA driver found no card")};
  }
  if (status != cudaSuccess) return {FoundDevice::missing("cuda", cudaGetErrorString(status))};
  std::vector<FoundDevice> cards;
  cards.reserve(static_cast<std::size_t>(count));
  for (int card = 0; card < count; ++card) cards.push_back(describe_card(card));
  return cards;
}

}  // namespace pairbatch
