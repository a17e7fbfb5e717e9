#include "host/support/programs.hpp"

#include <unistd.h>

#include <cstdlib>
#include <sstream>
#include <vector>

namespace pairbatch {

namespace fs = std::filesystem;

fs::path folder_of_this_program() {
  std::error_code ignored;
  return fs::read_symlink("/proc/self/exe", ignored).parent_path();
}

bool is_program(const fs::path& path) {
  std::error_code ignored;
  return fs::is_regular_file(path, ignored) && access(path.c_str(), X_OK) == 0;
}

std::optional<fs::path> find_program(std::string_view name) {
  std::vector<fs::path> folders = {folder_of_this_program()};
  const char* search_path = std::getenv("PATH");
  std::istringstream entries(search_path == nullptr ? "" : search_path);
  for (std::string entry; std::getline(entries, entry, ':');) folders.emplace_back(entry);
  for (const fs::path& folder : folders) {
    if (folder.is_absolute() && is_program(folder / name)) return folder / name;
  }
  return std::nullopt;
}

}  // namespace pairbatch
