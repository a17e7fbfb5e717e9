#pragma once

#include <string>

namespace pairbatch::cli {

// What --curve gave, as a name. A word with a dot or a slash, which no name has, or that names a
// file and no curve, is the path of a description. Throws if that cannot be read or is refused.
std::string curve_from_option(const std::string& word);

}  // namespace pairbatch::cli
