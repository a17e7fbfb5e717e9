// A program as bytes, for a cache. Only the build that wrote them may read them.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "kernels/compiler/program.hpp"

namespace pairbatch::program {

// The program must not be secret.
std::string to_bytes(const Program& program);

// Nothing if the bytes are cut short or run on.
std::optional<Program> from_bytes(std::string_view bytes);

}  // namespace pairbatch::program
