#pragma once

#include <string>

#include "host/devices/common/cached_compiler.hpp"
#include "host/devices/opencl/opencl_api.hpp"

namespace pairbatch::opencl {

// Builds programs for one device.
class Compiler {
 public:
  Compiler(cl_context context, cl_device_id device, std::string options)
      : context_(context), device_(device), options_(std::move(options)) {}

  // Null if the driver will not take the binary.
  [[nodiscard]] Owned<cl_program> from_binary(const std::string& binary) const;

  // The source must have no includes left. `title` names the kernel in notices.
  [[nodiscard]] Owned<cl_program> from_source(const std::string& source) const;
  [[nodiscard]] Owned<cl_program> from_cache_or_source(const std::string& source,
                                                       std::string_view title,
                                                       const Notify& notify) const;

  [[nodiscard]] std::string log_of(cl_program program) const;

 private:
  [[nodiscard]] cl_int link(cl_program program) const;

  cl_context context_;
  cl_device_id device_;
  std::string options_;
};

std::string binary_of(cl_program program);

}  // namespace pairbatch::opencl
