// Curves that are not built in, as a user would describe them.
#pragma once

#include <map>
#include <string>

namespace pairbatch::testing {

// Even taps, odd taps, and roots of x that are dense, in each family.
inline const std::map<std::string, std::string> user_curves = {
    {"own-e2-239", R"({"format_version": 1, "family": "e2", "modulus": "x^239+x^36+1", "b": 1})"},
    {"own-e2-313", R"({"format_version": 1, "family": "e2", "modulus": "x^313+x^79+1", "b": 0})"},
    {"own-e3-47", R"({"format_version": 1, "family": "e3", "modulus": "x^47+x^32+2", "b": -1})"},
    {"own-h2-43",
     R"({"format_version": 1, "family": "h2", "modulus": "x^43+x^6+x^4+x^3+1", "b": 1})"}};

}  // namespace pairbatch::testing
