#include "host/devices/cpu/cpu_kernels.hpp"

#include <dlfcn.h>

#include <algorithm>
#include <cstdlib>
#include <map>
#include <mutex>

#include <fmt/format.h>

#include "host/devices/common/built_in_kernels.hpp"
#include "host/devices/common/cached_compiler.hpp"
#include "host/support/child_process.hpp"
#include "host/support/embedded_files.hpp"
#include "host/support/memory_file.hpp"
#include "host/support/programs.hpp"
#include "host/support/temporary_folder.hpp"

namespace pairbatch {
namespace {

bool processor_allows(const std::string& flag) {
  if (!flag.starts_with("-m")) return true;
#if defined(__x86_64__)
#define PB_SET(name) \
  { "-m" name, __builtin_cpu_supports(name) != 0 }
  static const std::map<std::string, bool> sets = {
      PB_SET("ssse3"),      PB_SET("pclmul"),      PB_SET("avx2"),       PB_SET("vpclmulqdq"),
      PB_SET("gfni"),       PB_SET("avx512f"),     PB_SET("avx512bw"),   PB_SET("avx512dq"),
      PB_SET("avx512vbmi"), PB_SET("avx512vbmi2"), PB_SET("avx512ifma"), PB_SET("avx512vl"),
      PB_SET("bmi2"),       PB_SET("adx")};
#undef PB_SET
  return sets.at(flag);
#else
  return false;
#endif
}

std::optional<std::filesystem::path> find_compiler() {
  const char* const chosen = std::getenv("PAIRBATCH_CXX");
  if (chosen == nullptr) return find_program("c++");
  return is_program(chosen) ? std::optional(chosen) : std::nullopt;
}

std::string compile_library(const std::string& source, const std::vector<std::string>& flags) {
  const TemporaryFolder folder;
  folder.write("kernel.cpp", source);
  std::vector<std::string> words = {
      find_compiler().value(), "-std=c++20",          "-w", "-O2",         "-shared", "-fPIC",
      "-Wl,-Bsymbolic",        folder / "kernel.cpp", "-o", folder / "out"};
  words.insert(words.end(), flags.begin(), flags.end());
  ChildProcess::run_to_end({"c++", std::move(words)});
  return folder.read("out");
}

// The loader knows a library by its path, so the file stays open and no other can take its number.
struct LoadedKernel {
  explicit LoadedKernel(const std::string& binary) : file(binary) {
    void* const library = dlopen(file.path().c_str(), RTLD_NOW | RTLD_LOCAL);
    void* const description = library == nullptr ? nullptr : dlsym(library, "pb_description");
    if (description == nullptr) {
      const std::string cause = dlerror();
      if (library != nullptr) dlclose(library);
      throw Error(ErrorCode::device_failed, "cannot load the kernel: " + cause);
    }
    kernel = *static_cast<const CompiledKernel* const*>(description);
  }

  MemoryFile file;
  const CompiledKernel* kernel;
};

}  // namespace

std::vector<std::string> runnable_variants() {
  std::vector<std::string> names;
  for (const codegen::Variant& each : variants_on(codegen::Platform::cpu)) {
    if (std::ranges::all_of(each.compiler_flags(), processor_allows)) names.emplace_back(each.name);
  }
  return names;
}

// Zen 5 is AMD's first with VP2INTERSECT, and compilers older than it cannot name it.
bool has_whole_512_bit_multipliers() {
#if defined(__x86_64__)
  return __builtin_cpu_is("amd") && __builtin_cpu_supports("avx512vp2intersect");
#else
  return false;
#endif
}

const CompiledKernel& cpu_kernel(const codegen::KernelSpec& spec, const Notify& notify) {
  const CompiledKernel* built_in = find_built_in(cpu_kernels(), spec);
  return built_in != nullptr ? *built_in
                             : compiled_cpu_kernel(spec, spec.variant.compiler_flags(), notify);
}

// The cache's key leaves the compiler out, so that it still serves on a machine that has none.
const CompiledKernel& compiled_cpu_kernel(const codegen::KernelSpec& spec,
                                          const std::vector<std::string>& flags,
                                          const Notify& notify) {
  static std::mutex mutex;
  static std::map<std::string, LoadedKernel> loaded;
  const std::string options = fmt::to_string(fmt::join(flags, " "));
  const std::string name = fmt::format("{} {} {}", spec.name(), spec.field.name(), options);
  const auto find_loaded = [&]() -> const CompiledKernel* {
    const std::lock_guard lock(mutex);
    const auto found = loaded.find(name);
    return found == loaded.end() ? nullptr : found->second.kernel;
  };
  if (const CompiledKernel* known = find_loaded()) return *known;

  const std::string source =
      with_includes_pasted(spec.described_source("loaded")) +
      "extern \"C\" const void* const pb_description = &pairbatch::compiled::loaded;\n";
  const auto require_compiler = [&] {
    if (find_compiler()) return;
    throw Error(
        ErrorCode::device_unavailable,
        fmt::format("{} is not built in, and needs c++; install it, or set PAIRBATCH_CXX to "
                    "its path",
                    spec.title()));
  };
  const auto load = [&](const std::string& binary) {
    const std::lock_guard lock(mutex);
    loaded.try_emplace(name, binary);
  };
  load_or_compile({{source, options, PAIRBATCH_PROCESSOR},
                   spec.title(),
                   "c++",
                   require_compiler,
                   [&] { return compile_library(source, flags); },
                   load},
                  notify);
  return *find_loaded();
}

bool must_yield_to_built_in(std::string_view variant, const Field& field) {
  const std::string name = field.name();
  bool has_another = false;
  for (const CompiledKernel* kernel : cpu_kernels()) {
    if (kernel->field != name) continue;
    if (kernel->variant == variant) return false;
    has_another = true;
  }
  return has_another && !find_compiler();
}

}  // namespace pairbatch
