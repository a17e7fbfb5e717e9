#include "tests/support/shell.hpp"

#include <cstdlib>
#include <fstream>
#include <sstream>

#include <fmt/format.h>

namespace pairbatch::testing {

void ShellTest::SetUp() {
  std::string name = std::filesystem::temp_directory_path() / "pairbatch-test-XXXXXX";
  ASSERT_NE(mkdtemp(name.data()), nullptr);
  folder = name;
}

Outcome ShellTest::shell(const std::string& script, const std::string& input) const {
  put(".script", script);
  put(".in", input);
  const int status = std::system(
      fmt::format("cd '{}' && PATH='{}':$PATH VECTORS='{}/vectors' bash .script <.in >.out 2>.err",
                  folder.string(), BINARY_DIR, SOURCE_DIR)
          .c_str());
  std::string messages;
  for (const std::string& line : lines_of(get(".err"))) {
    const bool depends_on_the_cache =
        line.starts_with("pairbatch: compiling") && line.find(" with c++") != std::string::npos;
    if (!depends_on_the_cache) messages += line + '\n';
  }
  return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, get(".out"), messages};
}

void ShellTest::put(const std::string& name, const std::string& text) const {
  std::ofstream(folder / name, std::ios::binary) << text;
}

std::string ShellTest::get(const std::string& name) const { return read_file(folder / name); }

std::string read_file(const std::filesystem::path& path) {
  std::ostringstream text;
  text << std::ifstream(path, std::ios::binary).rdbuf();
  return text.str();
}

std::vector<std::string> lines_of(const std::string& text) {
  std::vector<std::string> lines;
  std::istringstream stream(text);
  for (std::string line; std::getline(stream, line);) lines.push_back(line);
  return lines;
}

std::string quoted_hex(const std::vector<std::uint8_t>& bytes) {
  return fmt::format("\"{:02x}\"", fmt::join(bytes, ""));
}

}  // namespace pairbatch::testing
