// The OpenCL calls that we make, from an ICD loader that is opened at run time, so that the
// program starts on a machine without one.
#pragma once

#include <dlfcn.h>

#include <memory>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>

namespace pairbatch::opencl {

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is declared, not evaluated.
#define PB_OPENCL_CALL(name) \
  const decltype(&::cl##name) name = reinterpret_cast<decltype(&::cl##name)>(find("cl" #name))
// NOLINTEND(bugprone-macro-parentheses)

class Api {
  void* find(const char* name) const;
  void* library_ = dlopen("libOpenCL.so.1", RTLD_NOW);

 public:
  PB_OPENCL_CALL(GetPlatformIDs);
  PB_OPENCL_CALL(GetPlatformInfo);
  PB_OPENCL_CALL(GetDeviceIDs);
  PB_OPENCL_CALL(GetDeviceInfo);
  PB_OPENCL_CALL(CreateContext);
  PB_OPENCL_CALL(CreateCommandQueue);
  PB_OPENCL_CALL(GetCommandQueueInfo);
  PB_OPENCL_CALL(CreateBuffer);
  PB_OPENCL_CALL(GetMemObjectInfo);
  PB_OPENCL_CALL(CreateProgramWithSource);
  PB_OPENCL_CALL(CreateProgramWithBinary);
  PB_OPENCL_CALL(BuildProgram);
  PB_OPENCL_CALL(GetProgramInfo);
  PB_OPENCL_CALL(GetProgramBuildInfo);
  PB_OPENCL_CALL(CreateKernel);
  PB_OPENCL_CALL(SetKernelArg);
  PB_OPENCL_CALL(EnqueueWriteBuffer);
  PB_OPENCL_CALL(EnqueueReadBuffer);
  PB_OPENCL_CALL(EnqueueFillBuffer);
  PB_OPENCL_CALL(EnqueueMapBuffer);
  PB_OPENCL_CALL(EnqueueUnmapMemObject);
  PB_OPENCL_CALL(EnqueueNDRangeKernel);
  PB_OPENCL_CALL(Flush);
  PB_OPENCL_CALL(Finish);
  PB_OPENCL_CALL(WaitForEvents);
  PB_OPENCL_CALL(RetainContext);
  PB_OPENCL_CALL(RetainCommandQueue);
  PB_OPENCL_CALL(ReleaseContext);
  PB_OPENCL_CALL(ReleaseCommandQueue);
  PB_OPENCL_CALL(ReleaseMemObject);
  PB_OPENCL_CALL(ReleaseProgram);
  PB_OPENCL_CALL(ReleaseKernel);
  PB_OPENCL_CALL(ReleaseEvent);
};

#undef PB_OPENCL_CALL

// Throws Error if there is no loader.
const Api& cl();

void check(cl_int status, std::string_view doing);

struct Releaser {
  void operator()(cl_context handle) const { cl().ReleaseContext(handle); }
  void operator()(cl_command_queue handle) const { cl().ReleaseCommandQueue(handle); }
  void operator()(cl_mem handle) const { cl().ReleaseMemObject(handle); }
  void operator()(cl_program handle) const { cl().ReleaseProgram(handle); }
  void operator()(cl_kernel handle) const { cl().ReleaseKernel(handle); }
  void operator()(cl_event handle) const { cl().ReleaseEvent(handle); }
};

template <class Handle>
using Owned = std::unique_ptr<std::remove_pointer_t<Handle>, Releaser>;

// Makes one of the calls that return a new object and, last, its status.
template <class Function, class... Arguments>
auto create(std::string_view doing, Function function, Arguments... arguments) {
  cl_int status = CL_SUCCESS;
  const auto handle = function(arguments..., &status);
  check(status, doing);
  return Owned<std::remove_const_t<decltype(handle)>>(handle);
}

// Makes one of the Get...Info calls, for a string.
template <class Function, class... Arguments>
std::string text_info(Function function, Arguments... arguments) {
  std::size_t size = 0;
  check(function(arguments..., 0, nullptr, &size), "answer a query");
  std::string text(size, '\0');
  check(function(arguments..., size, text.data(), nullptr), "answer a query");
  return text.substr(0, text.find('\0'));
}

// The same, for any other answer.
template <class Value, class Function, class Handle>
Value info(Function function, Handle handle, cl_uint name, std::string_view doing) {
  Value value{};
  // NOLINTNEXTLINE(bugprone-sizeof-expression): some answers are handles.
  check(function(handle, name, sizeof(Value), static_cast<void*>(&value), nullptr), doing);
  return value;
}

template <class Value>
Value device_info(cl_device_id device, cl_device_info name) {
  return info<Value>(cl().GetDeviceInfo, device, name, "describe a device");
}

template <class Value>
Value queue_info(cl_command_queue queue, cl_command_queue_info name) {
  return info<Value>(cl().GetCommandQueueInfo, queue, name, "describe your queue");
}

std::vector<cl_device_id> devices_of(cl_platform_id platform);

// Of every platform, in the loader's order.
std::vector<cl_device_id> all_devices();

// Its name, and its platform's in brackets.
std::string description_of(cl_device_id device);

// A board, or a vendor's emulation of one.
bool is_fpga(cl_device_id device);

}  // namespace pairbatch::opencl
