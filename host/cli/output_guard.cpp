#include "host/cli/output_guard.hpp"

#include <fcntl.h>

#include <fstream>
#include <stdexcept>

#include <fmt/format.h>

#include "host/cli/descriptors.hpp"
#include "host/protocols/key_file.hpp"
#include "kernels/compiler/secret_memory.hpp"

namespace pairbatch::cli {
namespace {

// Ours of any version, a keystore, or one in PEM, which may follow a chain of certificates.
bool holds_a_secret_key(const std::string& path) {
  Storage<char> buffer(std::size_t{32} << 10, Secrecy::secret);
  const Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  const ssize_t size = std::max<ssize_t>(read(file.get(), buffer.data(), buffer.size()), 0);
  std::string_view text(buffer.data(), static_cast<std::size_t>(size));
  text.remove_prefix(std::min(text.find_first_not_of("\xef\xbb\xbf \t\r\n"), text.size()));
  const auto has = [&](std::string_view words) {
    return text.find(words) != std::string_view::npos;
  };
  if (text.starts_with('{')) return has(R"("kdf")") && has(R"("cipher")") && has(R"("crypto")");
  return text.starts_with("pairbatch-secret-key-") || has("PRIVATE KEY-----");
}

// Keys that were appended to one may be nowhere else.
bool is_a_key_table(const std::string& path) {
  std::string start(signature::key_file_mark.size(), ' ');
  std::ifstream(path, std::ios::binary).read(start.data(), std::ssize(start));
  return start == signature::key_file_mark;
}

}  // namespace

void require_expendable(const std::string& path, const std::string& name,
                        std::span<const Source> sources) {
  struct stat target {};
  if (stat(path.c_str(), &target) != 0 || !S_ISREG(target.st_mode)) return;
  const auto refuse = [&](std::string_view cause) {
    throw std::runtime_error(
        fmt::format("cannot write {}: {}, which would be lost; name another file", name, cause));
  };
  for (const auto& [role, source_path] : sources) {
    struct stat source {};
    const int failed =
        source_path == "-" ? fstat(STDIN_FILENO, &source) : stat(source_path.c_str(), &source);
    if (failed == 0 && is_same_file(source, target))
      refuse(fmt::format("it is this run's {}", role));
  }
  if (holds_a_secret_key(path)) refuse("it holds a secret key");
  if (is_a_key_table(path)) refuse("it is a saved table of keys");
}

}  // namespace pairbatch::cli
