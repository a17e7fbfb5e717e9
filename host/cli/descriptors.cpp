#include "host/cli/descriptors.hpp"

#include <fcntl.h>

#include <filesystem>
#include <stdexcept>

namespace pairbatch::cli {

// A path descriptor can be neither read nor written.
void reserve_closed_streams() {
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (fcntl(stream, F_GETFD) < 0) open("/", O_PATH);
  }
}

Descriptor duplicate(int inherited, const std::string& failure) {
  if ((fcntl(inherited, F_GETFL) & O_PATH) != 0)
    throw std::runtime_error(failure + ": it is closed");
  return Descriptor(fcntl(inherited, F_DUPFD_CLOEXEC, 0));
}

// All that this program opens is closed on exec, so the rest were inherited.
std::optional<int> inherited_writer_of(const struct stat& file) {
  std::error_code no_proc;
  for (const auto& entry : std::filesystem::directory_iterator("/proc/self/fd", no_proc)) {
    const int number = std::stoi(entry.path().filename());
    struct stat facts {};
    if (fcntl(number, F_GETFD) == 0 && (fcntl(number, F_GETFL) & O_ACCMODE) != O_RDONLY &&
        fstat(number, &facts) == 0 && is_same_file(facts, file)) {
      return number;
    }
  }
  return std::nullopt;
}

bool names_a_descriptor(const std::string& path) {
  namespace fs = std::filesystem;
  for (fs::path link = fs::absolute(path); fs::is_symlink(link);) {
    const fs::path folder = fs::canonical(link.parent_path());
    if (folder.string().starts_with("/proc/") && folder.filename() == "fd") return true;
    link = folder / fs::read_symlink(link);
  }
  return false;
}

}  // namespace pairbatch::cli
