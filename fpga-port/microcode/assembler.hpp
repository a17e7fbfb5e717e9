#pragma once

#include <cstdint>
#include <vector>

#include "fpga-port/core.hpp"
#include "kernels/compiler/program.hpp"

namespace pairbatch::fpga {

// The words of the microcode that runs a program on a core. Loops and calls stay what they are,
// but a loop that uses its counter is unrolled. Throws std::length_error if it does not fit.
std::vector<std::uint32_t> assemble(const Core& core, const program::Program& program);

}  // namespace pairbatch::fpga
