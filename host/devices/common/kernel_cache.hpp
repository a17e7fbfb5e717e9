#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "host/support/descriptor.hpp"

namespace pairbatch {

using Notify = std::function<void(std::string_view)>;

// Compiled kernels and programs on disk. It only ever saves time: an entry that is damaged, or a
// directory that cannot be written, counts as a miss. Processes may share it. It holds code that is
// run, so it is made private, and a directory or entry that another user could write is not used.
//
// An entry is named by the SHA-256 of its key, and holds the SHA-256 of the binary, then the
// binary. Drivers may crash on a damaged binary, so it must never reach them.
class KernelCache {
 public:
  struct Key {
    std::string_view source;
    std::string_view options;
    std::string_view driver;
  };

  // An empty path turns the cache off.
  explicit KernelCache(std::filesystem::path directory) : directory_(std::move(directory)) {}

  // $PAIRBATCH_CACHE_DIR, else $XDG_CACHE_HOME/pairbatch, else ~/.cache/pairbatch.
  static std::filesystem::path default_directory();

  [[nodiscard]] std::optional<std::string> find(const Key& key) const;

  // False if the cache is on but the entry could not be written.
  [[nodiscard]] bool store(const Key& key, std::string_view binary) const;
  void store_or_complain(const Key& key, std::string_view binary, const Notify& notify) const;

  // Returns whether the directory is one that others can write.
  bool complain_if_shared(const Notify& notify) const;  // NOLINT(modernize-use-nodiscard)

  // Waits while another process is making this entry, and holds off others until it is closed. It
  // only saves work, so it gives up after a while.
  [[nodiscard]] Descriptor take_turn(const Key& key) const;

 private:
  static std::string name_of(const Key& key);

  std::filesystem::path directory_;
};

}  // namespace pairbatch
