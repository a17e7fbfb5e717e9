// An image is the OpenCL-for-FPGA kernel as some compiler left it. It carries a label that says
// what it was built from.
#pragma once

#include <cstddef>
#include <string>

#include "fpga-port/core.hpp"

namespace pairbatch::fpga {

inline constexpr std::size_t label_bytes = 256;

// One file, label included, for aoc, v++ or the emulator.
std::string image_source(const Core& core);

// The core that an image holds. Throws Error unless the label is that of this version's source,
// for this field.
Core core_labelled(const std::string& label, const Field& field);

// What Intel's emulator makes of a source. Throws Error.
struct EmulatorBuild {
  std::string image;
  std::string log;
};
EmulatorBuild build_for_emulator(const std::string& source);

}  // namespace pairbatch::fpga
