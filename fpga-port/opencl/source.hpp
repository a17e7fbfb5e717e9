#pragma once

#include <cstddef>
#include <string>

#include "fpga-port/core.hpp"

namespace pairbatch::fpga {

// Those of the kernel's on-chip memory. A program must need no more.
inline constexpr std::size_t kernel_registers = 128;

// The macros that describe a core, and the includes. It lacks only PB_LABEL and PB_LABEL_BYTES.
std::string kernel_source(const Core& core);

}  // namespace pairbatch::fpga
