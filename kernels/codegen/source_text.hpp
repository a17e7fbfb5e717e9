// The lines that every engine's generated source is made of.
#pragma once

#include <string>
#include <string_view>

#include <fmt/format.h>

#include "kernels/compiler/field.hpp"

namespace pairbatch::source {

template <class Value>
std::string define(std::string_view name, const Value& value) {
  return fmt::format("#define PB_{} {}\n", name, value);
}

// The path is below kernels/.
inline std::string include(std::string_view path) {
  return fmt::format("#include \"kernels/{}\"\n", path);
}

// The macros that sliced/division.h describes, and the field's name.
std::string define_field(const Field& field);

}  // namespace pairbatch::source
