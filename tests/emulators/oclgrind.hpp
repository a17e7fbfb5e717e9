// Oclgrind, an OpenCL simulator that reports data races, divergent barriers and bad addresses.
#pragma once

#include <string>

#include "host/devices/common/device.hpp"

namespace pairbatch::testing {

// Makes it this process's only OpenCL platform, so it must come before any other use of OpenCL.
FoundDevice find_oclgrind();

// All that it has reported since the last call.
std::string take_oclgrind_reports();

}  // namespace pairbatch::testing
