// The keys that a verifier has loaded, on the host and on each device.
#pragma once

#include <atomic>
#include <set>
#include <shared_mutex>

#include <pairbatch/verdict.hpp>

#include "host/protocols/claim_view.hpp"
#include "host/protocols/group_steps.hpp"

namespace pairbatch::signature {

// What came of the proof of possession that a key was loaded with.
enum class Proof : std::uint8_t { absent, valid, invalid };

struct JudgedKey {
  Verdict verdict;
  View compressed;  // of any length, if it is malformed
  View element;     // raw
  Proof proof = Proof::absent;
};

// It only grows. Threads may share it.
class KeyTable {
 public:
  KeyTable(const groups::Description& group, std::size_t most_keys);
  KeyTable(const KeyTable&) = delete;
  KeyTable& operator=(const KeyTable&) = delete;

  // Both throw Error, and load none, if so many more would pass the bound.
  void require_room_for(std::size_t count) const;
  void load(std::span<const JudgedKey> keys);

  [[nodiscard]] std::size_t size() const { return size_; }

  // Gives a verdict to each key that is an index, and counts those. One past the end is unknown.
  std::size_t judge_indices(std::span<const KeyView> keys, std::span<Verdict> verdicts) const;
  // Of a loaded key. They are empty if it was malformed.
  [[nodiscard]] Bytes compressed(std::size_t index) const;
  // Of as many keys as fill `to`.
  void copy_elements(std::size_t first, std::span<std::uint8_t> to) const;

  // Of a loaded key, by its index. Bytes have a valid proof if a loaded key with those bytes does.
  [[nodiscard]] Proof proof_of(const KeyView& key) const;
  [[nodiscard]] bool has_invalid_proofs() const { return has_invalid_proofs_; }

 private:
  // Orders indices by their keys' bytes.
  struct ByKey {
    using is_transparent = void;  // NOLINT(readability-identifier-naming): the standard's name
    const KeyTable* table;

    bool operator()(const auto& a, const auto& b) const {
      return ByEveryByte()(table->view_of(a), table->view_of(b));
    }
  };

  [[nodiscard]] static View view_of(View key) { return key; }
  [[nodiscard]] View view_of(std::size_t index) const {
    return View(compressed_).subspan(index * compressed_bytes_, compressed_bytes_);
  }

  std::size_t compressed_bytes_;
  std::size_t element_bytes_;
  std::size_t most_keys_;
  mutable std::shared_mutex mutex_;
  Bytes compressed_;
  Bytes elements_;
  std::vector<Verdict> verdicts_;
  std::vector<Proof> proofs_;
  std::set<std::size_t, ByKey> proven_{ByKey{this}};
  std::atomic<std::size_t> size_ = 0;
  std::atomic<bool> has_invalid_proofs_ = false;
};

// A table's members on one device. Threads may share it.
class ResidentKeys {
 public:
  // It first uploads whatever the table has gained.
  Array members(const KeyTable& table, const groups::GroupSteps& steps);

 private:
  std::mutex mutex_;
  Array members_;
};

}  // namespace pairbatch::signature
