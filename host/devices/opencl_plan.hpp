// Which source and group shape an OpenCL device gets. It calls no driver.
#pragma once

#include <string>
#include <vector>

#include <pairbatch/kernel_source.hpp>

#include "kernels/program/field.hpp"
#include "kernels/program/kernel.hpp"
#include "kernels/program/program.hpp"

namespace pairbatch::opencl {

// Some drivers print their warnings themselves, and the library must stay silent.
inline constexpr const char* compiler_options = "-cl-std=CL1.2 -w";
inline constexpr const char* entry_name = "pb_kernel";

struct Plan {
  std::string source;  // with its includes still to be pasted
  GroupShape shape;

  [[nodiscard]] static Plan of(const Field& field, const program::Program& program,
                               const std::string& variant, const OpenClTarget& target);
};

// The fastest first.
std::vector<std::string> variants_on(bool is_gpu);

}  // namespace pairbatch::opencl
