#pragma once

#include <string_view>

namespace pairbatch {

// A file of the source tree that the build copied into the library (cmake/Embed.cmake), by its
// path from the root. Throws std::out_of_range for any other.
std::string_view embedded_file(std::string_view path);

}  // namespace pairbatch
