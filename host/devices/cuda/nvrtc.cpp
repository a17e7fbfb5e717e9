#include "host/devices/cuda/nvrtc.hpp"

#include <dlfcn.h>

#include <array>
#include <cstdlib>
#include <memory>

#include <fmt/format.h>
#include <pairbatch/error.hpp>

#include "host/devices/common/cached_compiler.hpp"
#include "host/support/embedded_files.hpp"
#include "host/support/programs.hpp"

namespace pairbatch::cuda {
namespace {

namespace fs = std::filesystem;

// Beside the nvcc that is named, or else that of `make cuda-tools` or of PATH; or where the
// loader looks.
std::vector<fs::path> library_folders() {
  std::vector<fs::path> compilers = {folder_of_this_program() /
                                     "../.tools/cuda/nvidia/cu13/bin/nvcc"};
  if (const auto on_path = find_program("nvcc")) compilers.push_back(*on_path);
  const char* const chosen = std::getenv("PAIRBATCH_NVCC");
  if (chosen != nullptr) compilers = {chosen};
  std::vector<fs::path> folders;
  for (const fs::path& compiler : compilers) {
    std::error_code absent;
    const fs::path toolkit = fs::weakly_canonical(compiler, absent).parent_path().parent_path();
    if (!absent) folders.insert(folders.end(), {toolkit / "lib", toolkit / "lib64"});
  }
  if (chosen == nullptr) folders.emplace_back();
  return folders;
}

void* open_nvrtc() {
  for (const fs::path& folder : library_folders()) {
    for (const char* name : {"libnvrtc.so.13", "libnvrtc.so.12"}) {
      if (void* library = dlopen((folder / name).c_str(), RTLD_NOW | RTLD_LOCAL)) return library;
    }
  }
  return nullptr;
}

// Every function takes pointers and ints, and gives 0 on success.
template <class... Arguments>
bool call(void* library, const char* name, Arguments... arguments) {
  const auto function = reinterpret_cast<int (*)(Arguments...)>(dlsym(library, name));
  return function != nullptr && function(arguments...) == 0;
}

// The cubin, or the log.
std::string output_of(void* library, void* program, const std::string& getter) {
  std::size_t size = 0;
  call(library, (getter + "Size").c_str(), program, &size);
  std::string bytes(size, '\0');
  call(library, getter.c_str(), program, bytes.data());
  return bytes;
}

std::string compile_cubin(void* library, const std::string& source,
                          const std::string& architecture) {
  const std::array options = {architecture.c_str(), "--std=c++20", "-default-device", "-w"};
  void* program = nullptr;
  const char* const* const none = nullptr;
  if (!call(library, "nvrtcCreateProgram", &program, source.c_str(),
            static_cast<const char*>("kernel.cu"), 0, none, none)) {
    throw Error(ErrorCode::device_failed, "NVRTC could not read a kernel's source");
  }
  const bool compiles =
      call(library, "nvrtcCompileProgram", program, int{options.size()}, options.data());
  const std::string output =
      output_of(library, program, compiles ? "nvrtcGetCUBIN" : "nvrtcGetProgramLog");
  call(library, "nvrtcDestroyProgram", &program);
  if (!compiles) throw Error(ErrorCode::device_failed, "NVRTC refused the kernel:\n" + output);
  return output;
}

}  // namespace

bool nvrtc_has_clmad() {
  void* const library = open_nvrtc();
  std::pair version(0, 0);
  return library != nullptr && call(library, "nvrtcVersion", &version.first, &version.second) &&
         version >= std::pair(13, 3);
}

void load_machine_code(const codegen::KernelSpec& spec, int architecture, const Notify& notify,
                       const std::function<void(const std::string&)>& load) {
  const std::string source =
      "#define PB_CUDA\n#define PB_LOADED\n" + with_includes_pasted(spec.source());
  const std::string option = fmt::format("--gpu-architecture=sm_{}", architecture);
  void* library = nullptr;
  const auto require_compiler = [&] {
    library = open_nvrtc();
    if (library != nullptr) return;
    throw Error(ErrorCode::device_unavailable,
                fmt::format("{} is not built in, and needs NVRTC; install the CUDA toolkit, or set "
                            "PAIRBATCH_NVCC to the path of its nvcc",
                            spec.title()));
  };
  const char* const chosen = std::getenv("PAIRBATCH_NVCC");
  load_or_compile({{source, option, chosen != nullptr ? chosen : "NVRTC"},
                   spec.title(),
                   "NVRTC",
                   require_compiler,
                   [&] { return compile_cubin(library, source, option); },
                   load},
                  notify);
}

}  // namespace pairbatch::cuda
