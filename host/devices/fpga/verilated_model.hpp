#pragma once

#include <string>

#include "fpga-port/core.hpp"
#include "host/devices/common/kernel_cache.hpp"
#include "host/support/memory_file.hpp"

namespace pairbatch::fpga {

// The program that simulates one core, from the kernel cache or else from Verilator.
MemoryFile verilated_model(const std::string& verilator, const Core& core, const Notify& notify);

}  // namespace pairbatch::fpga
