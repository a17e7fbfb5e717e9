#include "host/devices/opencl_compiler.hpp"

#include <set>
#include <sstream>

#include <fmt/format.h>
#include <pairbatch/error.hpp>

#include "host/devices/kernel_cache.hpp"
#include "host/support/embedded_files.hpp"

namespace pairbatch::opencl {
namespace {

// Some drivers print their warnings themselves, and the library must stay silent.
constexpr const char* options = "-cl-std=CL1.2 -w";

// Pastes each of our files in at its first include, as their guards would. The text is then
// complete, so its hash covers every line that the compiler sees.
void paste_includes(std::string_view source, std::set<std::string>& pasted, std::string& text) {
  constexpr std::string_view directive = "#include \"";
  std::istringstream lines{std::string(source)};
  for (std::string line; std::getline(lines, line);) {
    if (!line.starts_with(directive)) {
      text += line + '\n';
      continue;
    }
    const std::string path = line.substr(directive.size(), line.rfind('"') - directive.size());
    if (pasted.insert(path).second) paste_includes(embedded_file(path), pasted, text);
  }
}

std::string driver_of(cl_device_id device) {
  auto* const platform = device_info<cl_platform_id>(device, CL_DEVICE_PLATFORM);
  return fmt::format("{}\n{}\n{}\n{}",
                     text_info(cl().GetPlatformInfo, platform, cl_uint{CL_PLATFORM_VERSION}),
                     text_info(cl().GetDeviceInfo, device, cl_uint{CL_DEVICE_NAME}),
                     text_info(cl().GetDeviceInfo, device, cl_uint{CL_DEVICE_VERSION}),
                     text_info(cl().GetDeviceInfo, device, cl_uint{CL_DRIVER_VERSION}));
}

bool link(cl_program program, cl_device_id device) {
  return cl().BuildProgram(program, 1, &device, options, nullptr, nullptr) == CL_SUCCESS;
}

// Null if the driver will not take the binary.
Owned<cl_program> from_binary(cl_context context, cl_device_id device, const std::string& binary) {
  const auto* bytes = reinterpret_cast<const unsigned char*>(binary.data());
  const std::size_t size = binary.size();
  Owned<cl_program> program(
      cl().CreateProgramWithBinary(context, 1, &device, &size, &bytes, nullptr, nullptr));
  if (program && !link(program.get(), device)) program.reset();
  return program;
}

Owned<cl_program> from_source(cl_context context, cl_device_id device, const std::string& source) {
  const char* text = source.c_str();
  auto program =
      create("read a kernel's source", cl().CreateProgramWithSource, context, 1U, &text, nullptr);
  if (!link(program.get(), device)) {
    throw Error(ErrorCode::device_failed, "the OpenCL compiler refused the kernel:\n" +
                                              text_info(cl().GetProgramBuildInfo, program.get(),
                                                        device, cl_uint{CL_PROGRAM_BUILD_LOG}));
  }
  return program;
}

std::string binary_of(cl_program program) {
  std::size_t size = 0;
  check(cl().GetProgramInfo(program, CL_PROGRAM_BINARY_SIZES, sizeof(size), &size, nullptr),
        "measure a kernel's binary");
  std::string binary(size, '\0');
  char* bytes = binary.data();
  check(cl().GetProgramInfo(program, CL_PROGRAM_BINARIES, sizeof(bytes), &bytes, nullptr),
        "hand over a kernel's binary");
  return binary;
}

}  // namespace

Owned<cl_program> build(cl_context context, cl_device_id device, std::string_view source,
                        std::string_view title,
                        const std::function<void(std::string_view)>& notify) {
  std::set<std::string> pasted;
  std::string text;
  paste_includes(source, pasted, text);
  const std::string driver = driver_of(device);
  const KernelCache::Key key{text, options, driver};
  const std::filesystem::path directory = KernelCache::default_directory();
  const KernelCache cache(directory);

  if (const auto binary = cache.find(key)) {
    if (auto program = from_binary(context, device, *binary)) return program;
  }
  notify(fmt::format("compiling {} for OpenCL", title));
  auto program = from_source(context, device, text);
  if (!cache.store(key, binary_of(program.get()))) {
    notify(fmt::format("cannot keep compiled kernels in {}; set PAIRBATCH_CACHE_DIR",
                       directory.string()));
  }
  return program;
}

}  // namespace pairbatch::opencl
