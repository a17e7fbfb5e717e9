// Finding the other programs that the library runs.
#pragma once

#include <filesystem>
#include <optional>
#include <string_view>

namespace pairbatch {

std::filesystem::path folder_of_this_program();

bool is_program(const std::filesystem::path& path);

// Beside this program, or else on PATH.
std::optional<std::filesystem::path> find_program(std::string_view name);

}  // namespace pairbatch
