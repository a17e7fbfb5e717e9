#include <set>
#include <sstream>

#include "host/support/embedded_files.hpp"

namespace pairbatch {
namespace {

void paste_includes(std::string_view source, std::set<std::string>& pasted, std::string& text) {
  constexpr std::string_view directive = "#include \"";
  std::istringstream lines{std::string(source)};
  for (std::string line; std::getline(lines, line);) {
    if (!line.starts_with(directive)) {
      text += line + '\n';
      continue;
    }
    const std::string path = line.substr(directive.size(), line.rfind('"') - directive.size());
    if (pasted.insert(path).second) paste_includes(embedded_file(path), pasted, text);
  }
}

}  // namespace

std::string with_includes_pasted(std::string_view source) {
  std::set<std::string> pasted;
  std::string text;
  paste_includes(source, pasted, text);
  return text;
}

}  // namespace pairbatch
