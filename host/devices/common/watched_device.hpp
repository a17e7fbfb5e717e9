// Keeps a driver from hanging the program that uses us, or from changing its signal handlers.
#pragma once

#include <string_view>
#include <vector>

#include "host/devices/common/device.hpp"

namespace pairbatch {

// Calls `find` under a deadline. The devices that it gives make every call under one too, and
// once one has passed they throw Error at once.
std::vector<FoundDevice> find_watched(std::string_view kind,
                                      const std::function<std::vector<FoundDevice>()>& find);

}  // namespace pairbatch
