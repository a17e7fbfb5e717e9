#pragma once

#include <atomic>
#include <mutex>

#include "host/protocols/key_file.hpp"
#include "host/support/byte_index.hpp"

namespace pairbatch::signature {

// The keys that a verifier has loaded, in memory or in a saved file. It only grows, so reading a
// key takes no lock, and never waits for others to be loaded. Threads may share it.
class KeyTable {
 public:
  explicit KeyTable(Rules its_rules) : rules(std::move(its_rules)), rows(rules, Role::key) {}

  // Only while it is empty. Later rows then go to that file.
  void open(const std::string& path, bool may_append);

  // To a new file, which appears whole or not at all.
  void save(const std::string& path) const;

  // As KeyFile::append.
  std::size_t append(std::span<std::uint8_t> more, std::optional<std::size_t> expected);

  [[nodiscard]] std::size_t size() const { return size_; }

  // The same, once it has taken in what other processes have appended.
  std::size_t catch_up() const;  // NOLINT(modernize-use-nodiscard): it is also called for that

  // Gives a verdict to each key that is an index, and counts those. One past the end is unknown.
  std::size_t judge_indices(std::span<const KeyView> keys, std::span<Verdict> verdicts) const;

  // Of a key in any form, whose index is not past the end. They are empty if it was malformed.
  [[nodiscard]] Bytes compressed(const KeyView& key) const;

  // As PointRows::copy_element, side by side. An index that is `no_row` is passed over.
  void copy_elements(std::span<const std::uint32_t> indices, std::span<std::uint8_t> to) const;

  // Of a loaded key, by its index. Any other has a valid proof if a loaded key with its bytes does.
  [[nodiscard]] Proof proof_of(const KeyView& key) const;
  [[nodiscard]] bool has_invalid_proofs() const { return has_invalid_proofs_; }

  const Rules rules;
  const PointRows rows;

 private:
  struct Outcome {
    Verdict verdict;
    Proof proof;
  };

  // The distinct keys that have valid proofs. Few verifiers ask, so it is made when one does.
  struct Proven {
    std::mutex mutex;
    ByteIndex by_bytes;
    Indices indices;
    std::size_t keys_seen = 0;
  };

  std::size_t take_in(KeyFile& file) const;
  [[nodiscard]] bool is_proven(View compressed) const;

  // Catching up changes nothing that could already be seen.
  mutable std::mutex growing_;
  std::unique_ptr<KeyFile> file_;                // set once, while the size is 0
  mutable std::unique_ptr<Outcome[]> outcomes_;  // of each key, as its row would be a cache miss
  mutable std::atomic<std::size_t> size_ = 0;
  mutable std::atomic<bool> has_invalid_proofs_ = false;
  mutable Proven proven_;
};

}  // namespace pairbatch::signature
