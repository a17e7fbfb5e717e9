#pragma once

#include "host/protocols/decoding.hpp"
#include "host/protocols/key_cache.hpp"
#include "host/protocols/key_table.hpp"

namespace pairbatch::signature {

// A verifier's keys: its table, and what each device keeps of them. Threads may share it.
class KnownKeys {
 public:
  struct OnDevice {
    explicit OnDevice(std::size_t most_cached) : cache(most_cached) {}

    ResidentKeys resident;
    KeyCache cache;
  };

  KnownKeys(std::shared_ptr<const KeyTable> its_table, std::size_t most_cached)
      : table(std::move(its_table)), most_cached_(most_cached) {}

  OnDevice& on(const DeviceEngine& engine) {
    const std::lock_guard lock(mutex_);
    return by_engine_.try_emplace(&engine, most_cached_).first->second;
  }

  const std::shared_ptr<const KeyTable> table;

 private:
  std::size_t most_cached_;
  std::mutex mutex_;
  std::map<const DeviceEngine*, OnDevice> by_engine_;
};

// A decoded key's verdict. The identity is no key.
Verdict verdict_on_key(Status status, bool is_identity);

// The keys of one batch, numbered in the order given. Each is loaded, cached, or decoded now, and
// bytes that come twice are decoded once.
class BatchKeys {
 public:
  BatchKeys(const groups::GroupSteps& steps, KnownKeys& known, std::span<const KeyView> keys);

  // Of compressed keys that are on the device. The host never sees them, so all are decoded.
  BatchKeys(const groups::GroupSteps& steps, const Array& compressed);

  // Each key's row among the members. That of a bad key is any row.
  [[nodiscard]] const Array& members() const { return members_; }
  [[nodiscard]] std::uint32_t row_of(std::size_t key) const { return rows_[key]; }

  // It waits for the device, and has the cache remember the good ones.
  std::vector<Verdict> verdicts();

 private:
  Executor& executor_;
  KeyCache* cache_ = nullptr;  // unless nothing is to be remembered
  std::vector<Verdict> verdicts_;
  Indices rows_;  // the decoded come first, then the cached, and then the loaded
  std::vector<KeyCache::Entry> unseen_;  // whose elements are not known yet
  std::optional<Decoding> decoding_;
  std::shared_ptr<Download> are_identities_;
  Array members_;
};

}  // namespace pairbatch::signature
