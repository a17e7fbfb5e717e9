#pragma once

#include <span>
#include <string>

#include "host/cli/commands.hpp"

namespace pairbatch::cli {

// Throws std::runtime_error if results would damage what is at the path: a secret key, or a file
// that the run reads. The name is for the message.
void require_expendable(const std::string& path, const std::string& name,
                        std::span<const Source> sources);

}  // namespace pairbatch::cli
