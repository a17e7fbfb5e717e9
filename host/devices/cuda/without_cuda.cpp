#include "host/devices/common/device.hpp"

namespace pairbatch {

std::vector<FoundDevice> find_cuda_devices() {
  return {FoundDevice::missing(
      "cuda",
      "this build has no CUDA; run `make cuda-tools`, or put nvcc on PATH, and then `make`")};
}

}  // namespace pairbatch
