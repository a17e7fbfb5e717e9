#include "host/devices/opencl_api.hpp"

#include <fmt/format.h>
#include <pairbatch/error.hpp>

namespace pairbatch::opencl {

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
  const bool out_of_memory = status == CL_MEM_OBJECT_ALLOCATION_FAILURE ||
                             status == CL_OUT_OF_RESOURCES || status == CL_OUT_OF_HOST_MEMORY ||
                             status == CL_INVALID_BUFFER_SIZE;
  throw Error(ErrorCode::device_failed,
              fmt::format("OpenCL could not {}: error {}{}", doing, status,
                          out_of_memory ? " (out of memory; try a smaller batch)" : ""));
}

}  // namespace pairbatch::opencl
