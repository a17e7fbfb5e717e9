#include "host/devices/common/device.hpp"

namespace pairbatch {

std::vector<FoundDevice> find_opencl_devices() {
  return {
      FoundDevice::missing("opencl", "this build has no OpenCL; install its headers, and rebuild")};
}

std::vector<FoundDevice> find_opencl_device_of(void* /*callers_queue*/) {
  return find_opencl_devices();
}

}  // namespace pairbatch
