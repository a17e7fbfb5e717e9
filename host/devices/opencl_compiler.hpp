#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "host/devices/opencl_api.hpp"

namespace pairbatch::opencl {

// Builds an engine's source for one device, or takes the binary from the kernel cache.
// `title` names the kernel in notices.
Owned<cl_program> build(cl_context context, cl_device_id device, std::string_view source,
                        std::string_view title,
                        const std::function<void(std::string_view)>& notify);

}  // namespace pairbatch::opencl
