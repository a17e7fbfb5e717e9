// A layer for the OpenCL loader, in which the call named by $FAILING_CALL runs out of resources,
// or "the compiler" finds an error.

#define CL_TARGET_OPENCL_VERSION 300
#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <string_view>
#include <tuple>

#include <CL/cl_layer.h>

namespace {

// A call that makes something gives its status through its last argument.
template <class Result, class... Arguments>
void spoil(Result (*&call)(Arguments...)) {
  call = [](Arguments... arguments) -> Result {
    if constexpr (std::is_pointer_v<Result>) {
      *std::get<sizeof...(Arguments) - 1>(std::tie(arguments...)) = CL_OUT_OF_RESOURCES;
      return nullptr;
    } else {
      (static_cast<void>(arguments), ...);
      return CL_OUT_OF_RESOURCES;
    }
  };
}

}  // namespace

cl_int clGetLayerInfo(cl_layer_info param_name, size_t /*param_value_size*/, void* param_value,
                      size_t* /*param_value_size_ret*/) {
  if (param_name != CL_LAYER_API_VERSION) return CL_INVALID_VALUE;
  *static_cast<cl_layer_api_version*>(param_value) = CL_LAYER_API_VERSION_100;
  return CL_SUCCESS;
}

cl_int clInitLayer(cl_uint num_entries, const cl_icd_dispatch* target_dispatch,
                   cl_uint* num_entries_ret, const cl_icd_dispatch** layer_dispatch_ret) {
  static cl_icd_dispatch calls;
  *num_entries_ret = std::min<cl_uint>(num_entries, sizeof(calls) / sizeof(void*));
  std::memcpy(&calls, target_dispatch, *num_entries_ret * sizeof(void*));
  *layer_dispatch_ret = &calls;

  const char* const chosen = std::getenv("FAILING_CALL");
  const std::string_view name = chosen == nullptr ? "" : chosen;
  if (name == "clCreateContext") spoil(calls.clCreateContext);
  if (name == "clBuildProgram") spoil(calls.clBuildProgram);
  if (name == "the compiler") {
    static const auto build = calls.clBuildProgram;
    calls.clBuildProgram = [](auto program, auto count, auto devices, auto, auto... rest) {
      return build(program, count, devices, "-Dif=else", rest...);
    };
  }
  if (name == "clCreateBuffer") spoil(calls.clCreateBuffer);
  if (name == "clEnqueueNDRangeKernel") spoil(calls.clEnqueueNDRangeKernel);
  if (name == "clEnqueueReadBuffer") spoil(calls.clEnqueueReadBuffer);
  return CL_SUCCESS;
}
