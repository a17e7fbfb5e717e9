#pragma once

#include <string>

#include "fpga-port/core.hpp"
#include "host/devices/kernel_cache.hpp"
#include "host/support/descriptor.hpp"

namespace pairbatch::fpga {

// The program that Verilator makes of the coprocessor and rtl/testbench.cpp, for one core. It comes
// from the kernel cache if it can. Failures throw Error.
class VerilatedModel {
 public:
  VerilatedModel(const std::string& verilator, const Core& core, const Notify& notify);

  // It can be run from there for as long as this object lives.
  [[nodiscard]] std::string path() const;

 private:
  Descriptor file_;
};

}  // namespace pairbatch::fpga
