#pragma once

#include <cstddef>

namespace pairbatch::server {

// In the costs that operations.hpp gives to requests.
struct Limits {
  std::size_t queue;   // see Shares; each method has one, and another for urgent requests
  std::size_t stream;  // that one stream may be owed
};

}  // namespace pairbatch::server
