#pragma once

#include <cstddef>

namespace pairbatch::server {

// In the costs that operations.hpp gives to requests.
struct Limits {
  std::size_t queue;   // that a method may have accepted and not done, and as much again if urgent
  std::size_t stream;  // that one stream may be owed
};

}  // namespace pairbatch::server
