#include "host/devices/opencl/opencl_api.hpp"

#include <fmt/format.h>

#include "host/devices/common/device.hpp"

namespace pairbatch::opencl {
namespace {

// Makes one of the Get...IDs calls. A platform that cannot answer has nothing to offer.
template <class Id, class Function, class... Arguments>
std::vector<Id> list(Function function, Arguments... arguments) {
  cl_uint count = 0;
  if (function(arguments..., 0, nullptr, &count) != CL_SUCCESS || count == 0) return {};
  std::vector<Id> ids(count);
  check(function(arguments..., count, ids.data(), nullptr), "list its devices");
  return ids;
}

}  // namespace

void* Api::find(const char* name) const {
  if (library_ == nullptr) {
    throw Error(
        ErrorCode::device_unavailable,
        "no OpenCL loader (libOpenCL.so.1) is installed; on Debian it is ocl-icd-libopencl1");
  }
  void* address = dlsym(library_, name);
  if (address == nullptr) {
    throw Error(ErrorCode::device_unavailable,
                fmt::format("the OpenCL loader has no {}; OpenCL 1.2 is needed", name));
  }
  return address;
}

const Api& cl() {
  static const Api api;
  return api;
}

void check(cl_int status, std::string_view doing) {
  if (status == CL_SUCCESS) return;
  const std::string cause = fmt::format("OpenCL could not {}: error {}", doing, status);
  if (status == CL_MEM_OBJECT_ALLOCATION_FAILURE || status == CL_OUT_OF_HOST_MEMORY ||
      status == CL_INVALID_BUFFER_SIZE) {
    throw OutOfDeviceMemory(cause + " (out of memory)");
  }
  throw Error(ErrorCode::device_failed,
              cause + (status == CL_OUT_OF_RESOURCES ? " (out of resources)" : ""));
}

std::vector<cl_device_id> devices_of(cl_platform_id platform) {
  return list<cl_device_id>(cl().GetDeviceIDs, platform, cl_device_type{CL_DEVICE_TYPE_ALL});
}

std::vector<cl_device_id> all_devices() {
  std::vector<cl_device_id> all;
  for (cl_platform_id platform : list<cl_platform_id>(cl().GetPlatformIDs)) {
    for (cl_device_id device : devices_of(platform)) all.push_back(device);
  }
  return all;
}

std::string description_of(cl_device_id device) {
  auto* const platform = device_info<cl_platform_id>(device, CL_DEVICE_PLATFORM);
  return fmt::format("{} ({})", text_info(cl().GetDeviceInfo, device, cl_uint{CL_DEVICE_NAME}),
                     text_info(cl().GetPlatformInfo, platform, cl_uint{CL_PLATFORM_NAME}));
}

// OpenCL has no type for FPGAs, so the vendors' platforms are known by name.
bool is_fpga(cl_device_id device) {
  const std::string description = description_of(device);
  return device_info<cl_device_type>(device, CL_DEVICE_TYPE) == CL_DEVICE_TYPE_ACCELERATOR &&
         (description.find("FPGA") != std::string::npos || description.ends_with("(Xilinx)"));
}

}  // namespace pairbatch::opencl
