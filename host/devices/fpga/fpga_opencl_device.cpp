// The fpga and fpga-emu devices. Both run only what they load from an image, as boards require;
// the emulator can also compile one.

#include <cstdlib>
#include <fstream>
#include <map>
#include <sstream>

#include <fmt/format.h>

#include "fpga-port/opencl/source.hpp"
#include "host/devices/fpga/fpga_image.hpp"
#include "host/devices/opencl/opencl_compiler.hpp"
#include "host/devices/opencl/opencl_queue.hpp"
#include "host/support/programs.hpp"

namespace pairbatch::fpga {
namespace {

using namespace opencl;

constexpr const char* emulator_options = "-DPB_INTEL";

bool is_emulator(cl_device_id device) {
  return is_fpga(device) && description_of(device).find("Emulation") != std::string::npos;
}

std::string read_image(const std::string& path) {
  std::ostringstream image;
  if (image << std::ifstream(path, std::ios::binary).rdbuf()) return std::move(image).str();
  throw Error(ErrorCode::invalid_argument, fmt::format("cannot read an image from {}", path));
}

class FpgaDevice final : public DeviceWithContext {
 public:
  FpgaDevice(cl_device_id device, DeviceSettings settings)
      : DeviceWithContext(device), settings_(std::move(settings)) {}

  std::unique_ptr<Kernel> load(const Field& field, const program::Program& program,
                               const std::string& variant) override {
    if (program.main().registers > kernel_registers) {
      throw Error(ErrorCode::device_unavailable,
                  fmt::format("the program needs {} registers, and an image has {}",
                              program.main().registers, kernel_registers));
    }
    Loaded& loaded = images_[field.name()];
    if (!loaded.program) loaded = load_image(field);
    auto kernel = std::make_unique<OpenClKernel>(
        program, fmt::format("{}-{}", variant, loaded.digit), GroupShape{.lanes = 1, .threads = 1});
    kernel->is_task = true;
    kernel->preferred_batch = is_emulator(id()) ? 8 : 256;
    kernel->bind(housekeeping(), loaded.program.get(), "pb_run_records", program);
    return kernel;
  }

  [[nodiscard]] Compiler emulator_compiler() const { return {context(), id(), emulator_options}; }

 private:
  struct Loaded {
    Owned<cl_program> program;
    int digit = 0;
  };

  Loaded load_image(const Field& field) {
    auto program = Compiler(context(), id(), "").from_binary(image_for(field));
    const Owned<cl_kernel> labeller(
        program ? cl().CreateKernel(program.get(), "pb_write_label", nullptr) : nullptr);
    if (!labeller) {
      throw Error(ErrorCode::device_unavailable,
                  fmt::format("{} is not an image of pairbatch's kernel for this device",
                              settings_.fpga_image));
    }
    const int digit = core_labelled(output_of(labeller.get(), label_bytes), field).digit;
    return {std::move(program), digit};
  }

  [[nodiscard]] std::string image_for(const Field& field) const {
    if (!settings_.fpga_image.empty()) return read_image(settings_.fpga_image);
    if (!is_emulator(id())) {
      throw Error(ErrorCode::invalid_argument, "a board needs an image; give one with --image");
    }
    const auto compiled =
        emulator_compiler().from_cache_or_source(image_source(Core(field, Core::usual_digit)),
                                                 "serial " + field.short_name(), settings_.notify);
    return binary_of(compiled.get());
  }

  DeviceSettings settings_;
  std::map<std::string, Loaded> images_;  // by field
};

// The wheels of `make fpga-tools` register no driver with the loader, so this opens it itself. The
// loader still serves every other call, as each OpenCL handle points to its own driver.
cl_device_id emulator_from_library() {
  const char* chosen = std::getenv("PAIRBATCH_FPGA_EMULATOR");
  const std::filesystem::path path =
      chosen != nullptr ? chosen
                        : folder_of_this_program() / "../.tools/fpga/lib/libintelocl_emu.so";
  void* library = dlopen(path.c_str(), RTLD_NOW);
  const auto list_platforms = reinterpret_cast<decltype(&clGetPlatformIDs)>(
      library == nullptr ? nullptr : dlsym(library, "clGetPlatformIDs"));
  cl_platform_id platform = nullptr;
  if (list_platforms != nullptr && list_platforms(1, &platform, nullptr) == CL_SUCCESS) {
    for (cl_device_id device : devices_of(platform)) {
      if (is_emulator(device)) return device;
    }
  }
  throw Error(ErrorCode::device_unavailable,
              chosen != nullptr
                  ? fmt::format("PAIRBATCH_FPGA_EMULATOR is \"{}\", which is not Intel's FPGA "
                                "emulator, or lacks a library",
                                chosen)
                  : "Intel's FPGA emulator is not installed; `make fpga-tools` installs it");
}

cl_device_id emulator() {
  for (cl_device_id device : all_devices()) {
    if (is_emulator(device)) return device;
  }
  return emulator_from_library();
}

FoundDevice describe(cl_device_id device, std::string name, std::string description,
                     Timing timing) {
  return {.info = {.name = std::move(name),
                   .available = true,
                   .description = std::move(description),
                   .variants = {"serial"}},
          .open =
              [device](const DeviceSettings& settings) {
                return std::make_unique<FpgaDevice>(device, settings);
              },
          .timing = timing};
}

}  // namespace

EmulatorBuild build_for_emulator(const std::string& source) {
  const FpgaDevice device(emulator(), {});
  const Compiler compiler = device.emulator_compiler();
  const auto program = compiler.from_source(source);
  return {binary_of(program.get()), compiler.log_of(program.get())};
}

}  // namespace pairbatch::fpga

namespace pairbatch {

std::vector<FoundDevice> find_fpga_boards() try {
  std::vector<FoundDevice> boards;
  for (cl_device_id device : opencl::all_devices()) {
    if (!opencl::is_fpga(device) || fpga::is_emulator(device)) continue;
    // Under this variable, AMD's runtime offers a simulation as if it were the board.
    const bool is_real = std::getenv("XCL_EMULATION_MODE") == nullptr;
    boards.push_back(fpga::describe(device, fmt::format("fpga:{}", boards.size()),
                                    opencl::description_of(device),
                                    is_real ? Timing::measured : Timing::emulated));
  }
  if (!boards.empty()) return boards;
  return {FoundDevice::missing(
      "fpga", "no OpenCL platform has an FPGA board; fpga-emu and fpga-sim need none")};
} catch (const Error& error) {
  return {FoundDevice::missing("fpga", error.what())};
}

std::vector<FoundDevice> find_fpga_emulator() try {
  return {fpga::describe(fpga::emulator(), "fpga-emu",
                         "Intel's FPGA emulator, which runs on this CPU and shows no FPGA's speed",
                         Timing::emulated)};
} catch (const Error& error) {
  return {FoundDevice::missing("fpga-emu", error.what())};
}

}  // namespace pairbatch
