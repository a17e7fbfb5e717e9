#include "host/devices/kernel_cache.hpp"

#include <array>
#include <cstdlib>
#include <fstream>
#include <random>
#include <sstream>

#include <fmt/format.h>
#include <openssl/sha.h>

namespace pairbatch {
namespace {

constexpr std::size_t digest_digits = 2UL * SHA256_DIGEST_LENGTH;

}  // namespace

std::string sha256(std::string_view bytes) {
  std::array<unsigned char, SHA256_DIGEST_LENGTH> hash{};
  SHA256(reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size(), hash.data());
  return fmt::format("{:02x}", fmt::join(hash, ""));
}

std::filesystem::path KernelCache::default_directory() {
  if (const char* chosen = std::getenv("PAIRBATCH_CACHE_DIR")) return chosen;
  if (const char* caches = std::getenv("XDG_CACHE_HOME"); caches != nullptr && *caches != '\0') {
    return std::filesystem::path(caches) / "pairbatch";
  }
  if (const char* home = std::getenv("HOME"))
    return std::filesystem::path(home) / ".cache/pairbatch";
  return {};
}

std::optional<std::string> KernelCache::find(const Key& key) const {
  if (directory_.empty()) return std::nullopt;
  std::ostringstream contents;
  contents << std::ifstream(path_of(key), std::ios::binary).rdbuf();
  const std::string entry = std::move(contents).str();
  if (entry.size() <= digest_digits) return std::nullopt;
  std::string binary = entry.substr(digest_digits);
  if (!entry.starts_with(sha256(binary))) return std::nullopt;
  return binary;
}

bool KernelCache::store(const Key& key, std::string_view binary) const {
  if (directory_.empty()) return true;
  std::error_code error;
  std::filesystem::create_directories(directory_, error);
  const std::filesystem::path path = path_of(key);
  const std::filesystem::path draft = fmt::format("{}.{:x}", path.string(), std::random_device()());
  std::ofstream file(draft, std::ios::binary);
  file << sha256(binary) << binary;
  file.close();
  if (file) std::filesystem::rename(draft, path, error);
  if (file && !error) return true;
  std::filesystem::remove(draft, error);
  return false;
}

void KernelCache::store_or_complain(const Key& key, std::string_view binary,
                                    const Notify& notify) const {
  if (store(key, binary)) return;
  notify(fmt::format("cannot keep compiled kernels in {}; set PAIRBATCH_CACHE_DIR",
                     directory_.string()));
}

std::string KernelCache::find_or_make(const Key& key, const Notify& notify,
                                      const std::function<std::string()>& make) const {
  if (std::optional<std::string> known = find(key)) return *std::move(known);
  std::string made = make();
  store_or_complain(key, made, notify);
  return made;
}

// The format's version is in the name, so another version's entries are simply never found.
std::filesystem::path KernelCache::path_of(const Key& key) const {
  return directory_ /
         (sha256(sha256(key.source) + sha256(key.options) + sha256(key.driver)) + ".v1");
}

}  // namespace pairbatch
