#pragma once

#include <string>

namespace pairbatch::cli {

// A word with a dot or a slash, which no name has, or that names a file and no curve, is a path.
bool names_a_file(const std::string& word);

// What --curve gave, as a name. Throws if a description cannot be read or is refused.
std::string curve_from_option(const std::string& word);

}  // namespace pairbatch::cli
