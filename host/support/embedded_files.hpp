#pragma once

#include <string>
#include <string_view>

namespace pairbatch {

// A file of the source tree that the build copied into the library (cmake/Embed.cmake), by its
// path from the root. Throws std::out_of_range for any other.
std::string_view embedded_file(std::string_view path);

// Pastes each embedded file in at its first include, as their guards would. The text is then
// complete, so its hash covers every line that a compiler sees.
std::string with_includes_pasted(std::string_view source);

}  // namespace pairbatch
