#include "host/support/temporary_folder.hpp"

#include <array>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <sstream>

#include <pairbatch/error.hpp>

namespace pairbatch {
namespace {

// A signal runs no destructor, and a library cannot take its host's signals. So a shell says that
// it is ready, waits for its input to close, which our death does, and removes the folder.
constexpr auto sweeper_script = R"(trap '' INT TERM HUP; echo; read -r _; rm -rf -- "$1")";

std::string make_private_folder() {
  std::string path = std::filesystem::temp_directory_path() / "pairbatch-XXXXXX";
  if (mkdtemp(path.data()) != nullptr) return path;
  throw Error(ErrorCode::device_failed, "cannot make the folder " + path);
}

}  // namespace

TemporaryFolder::TemporaryFolder()
    : path_(make_private_folder()),
      sweeper_({"sh", {"/bin/sh", "-c", sweeper_script, "sh", path_}}) {
  std::array<std::uint8_t, 1> ready{};
  sweeper_.receive(ready);
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

std::string TemporaryFolder::operator/(std::string_view name) const {
  return std::filesystem::path(path_) / name;
}

void TemporaryFolder::write(std::string_view name, std::string_view contents) const {
  if (std::ofstream(*this / name, std::ios::binary) << contents << std::flush) return;
  throw Error(ErrorCode::device_failed, "cannot write in " + path_ + "; is its disk full?");
}

std::string TemporaryFolder::read(std::string_view name) const {
  std::ostringstream contents;
  contents << std::ifstream(*this / name, std::ios::binary).rdbuf();
  return std::move(contents).str();
}

}  // namespace pairbatch
