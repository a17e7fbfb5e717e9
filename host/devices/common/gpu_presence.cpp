#include "host/devices/common/gpu_presence.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <filesystem>
#include <fstream>

namespace pairbatch {
namespace {

unsigned number_in(const std::filesystem::path& file) {
  unsigned number = 0;
  std::ifstream(file) >> std::hex >> number;
  return number;
}

}  // namespace

bool has_graphics_card() {
  constexpr unsigned display_class = 3;
  constexpr std::array makers = {0x10deU, 0x1002U};
  std::error_code no_bus;
  return std::ranges::any_of(
      std::filesystem::directory_iterator("/sys/bus/pci/devices", no_bus), [&](const auto& device) {
        return number_in(device.path() / "class") >> 16 == display_class &&
               std::ranges::count(makers, number_in(device.path() / "vendor")) > 0;
      });
}

// The nodes are those of Mesa and Intel, NVIDIA, AMD's ROCm, WSL, Arm, Qualcomm and Vivante.
bool may_have_opencl_gpu() {
  constexpr std::array nodes = {"/dev/dri",   "/dev/nvidiactl", "/dev/kfd",    "/dev/dxg",
                                "/dev/mali0", "/dev/kgsl-3d0",  "/dev/galcore"};
  constexpr std::array choices_of_driver = {"OCL_ICD_VENDORS", "OCL_ICD_FILENAMES",
                                            "OPENCL_LAYERS"};
  std::error_code unknown;
  return std::ranges::any_of(
             nodes, [&](const char* node) { return std::filesystem::exists(node, unknown); }) ||
         std::ranges::any_of(choices_of_driver,
                             [](const char* name) { return std::getenv(name) != nullptr; });
}

}  // namespace pairbatch
