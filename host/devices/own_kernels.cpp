#include "host/devices/own_kernels.hpp"

#include <dlfcn.h>

#include <iterator>
#include <map>
#include <mutex>
#include <sstream>

#include "kernels/gf2m/clmul_source.hpp"
#include "kernels/program/source_text.hpp"
#include "kernels/sliced/engine_source.hpp"

namespace pairbatch {
namespace {

// The loader knows a library by its path, so the file stays open and no other can take its number.
struct LoadedKernel {
  MemoryFile file;
  const CompiledKernel* kernel;
};

std::string title_of(const Field& field, std::string_view variant) {
  return fmt::format("{} for {}", variant, field.short_name());
}

// What cmake/kernel.in makes of an engine's source.
std::string unit_of(const Field& field, std::string_view variant) {
  return source::define("SYMBOL", "own") +
         source::define("VARIANT", fmt::format("\"{}\"", variant)) +
         source::define("OPTIONS", "\"\"") +
         (variant.starts_with("clmul") ? gf2m::clmul_table_source(field, false)
                                       : sliced::bitsliced_source(field)) +
         source::include("program/export_kernel.hpp") +
         "extern \"C\" const void* pb_description() { return &pairbatch::compiled::own; }\n";
}

LoadedKernel open_library(const MemoryFile& file) {
  void* const library = dlopen(file.path().c_str(), RTLD_NOW | RTLD_LOCAL);
  void* const describe = library == nullptr ? nullptr : dlsym(library, "pb_description");
  if (describe != nullptr) return {file, reinterpret_cast<const CompiledKernel* (*)()>(describe)()};
  const std::string cause = dlerror();
  if (library != nullptr) dlclose(library);
  throw Error(ErrorCode::device_failed, "cannot load the kernel: " + cause);
}

CompilerCommand compiler_of(const CompiledKernel& model) {
  CompilerCommand compiler = {
      "c++", "PAIRBATCH_CXX", "cpp", {"-O2", "-shared", "-fPIC", "-Wl,-Bsymbolic"}};
  std::istringstream options(model.options);
  std::copy(std::istream_iterator<std::string>(options), {}, std::back_inserter(compiler.options));
  return compiler;
}

}  // namespace

const CompiledKernel& own_cpu_kernel(KernelList built_in, const Field& field,
                                     std::string_view variant, const Notify& notify) {
  static std::mutex mutex;
  static std::map<std::string, LoadedKernel> loaded;
  const auto model = std::ranges::find(built_in, variant, &CompiledKernel::variant);
  if (model == built_in.end() || field.is_prime() || field.characteristic() > 3) {
    refuse_unbuilt(variant, field);
  }
  const std::string key = fmt::format("{} {}", variant, field.name());
  const std::lock_guard lock(mutex);
  if (!loaded.contains(key)) {
    load_compiled(compiler_of(**model), unit_of(field, variant), title_of(field, variant), notify,
                  [&](const MemoryFile& file) { loaded.emplace(key, open_library(file)); });
  }
  return *loaded.at(key).kernel;
}

GroupShape cuda_shape(const Field& field, std::string_view variant, bool local_registers) {
  return variant == "cooperative" ? sliced::cooperative_shape(field, local_registers)
                                  : gf2m::clmul_cuda_shape(field, local_registers);
}

void load_own_cuda_kernel(const Field& field, std::string_view variant, bool local_registers,
                          int architecture, const Notify& notify, const Loader& load) {
  const CompilerCommand nvcc = {"nvcc",
                                "PAIRBATCH_NVCC",
                                "cu",
                                {"-cubin", "-DPB_CUDA", fmt::format("-arch=sm_{}", architecture)}};
  const std::string source = variant == "cooperative"
                                 ? sliced::cooperative_source(field, local_registers)
                                 : gf2m::clmul_table_source(field, local_registers);
  load_compiled(nvcc, source, title_of(field, variant), notify, load);
}

}  // namespace pairbatch
