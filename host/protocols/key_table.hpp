#pragma once

#include <atomic>
#include <deque>
#include <map>
#include <memory>
#include <set>
#include <shared_mutex>

#include <pairbatch/verdict.hpp>

#include "host/protocols/rows.hpp"

namespace pairbatch::signature {

// What came of the proof of possession that a key was loaded with.
enum class Proof : std::uint8_t { absent, valid, invalid };

struct JudgedKey {
  Verdict verdict;
  Bytes compressed;  // empty if it was malformed, as it may then be of any length
  Bytes point = {};
  Proof proof = Proof::absent;
};

using KeyHandle = std::shared_ptr<const JudgedKey>;

// The keys of one curve and group that need no second test. Threads may share it.
class KeyTable {
 public:
  KeyTable(std::size_t most_loaded, std::size_t most_cached)
      : most_loaded_(most_loaded), most_cached_(most_cached) {}

  // Both throw Error, and load none, if so many more would pass the bound.
  void require_room_for(std::size_t count) const;
  void load(std::span<const KeyHandle> keys);

  // Keeps the valid ones, in place of the oldest.
  void remember(std::span<const KeyHandle> keys);

  // Null for bytes that are not cached. An index past the loaded keys has that for its verdict.
  [[nodiscard]] KeyHandle find(const PublicKey& key) const;

  // Of a loaded key, by its index. Bytes have a valid proof if a loaded key with those bytes does.
  [[nodiscard]] Proof proof_of(const PublicKey& key) const;
  [[nodiscard]] bool has_invalid_proofs() const { return has_invalid_proofs_; }
  [[nodiscard]] bool has_loaded_keys() const;

 private:
  void require_room(std::size_t count) const;

  std::size_t most_loaded_;
  std::size_t most_cached_;
  mutable std::shared_mutex mutex_;
  std::vector<KeyHandle> loaded_;
  std::map<View, KeyHandle, ByEveryByte> cached_;  // each view is into its own key
  std::deque<KeyHandle> by_age_;
  std::set<View, ByEveryByte> proven_;  // into loaded keys
  std::atomic<bool> has_invalid_proofs_ = false;
};

}  // namespace pairbatch::signature
