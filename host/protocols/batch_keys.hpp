#pragma once

#include "host/protocols/affine_sums.hpp"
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

  // The members of these keys. That of a good key has z = 1, and that of a bad one is any row.
  [[nodiscard]] groups::Selection select(Indices keys) const;

  // It waits for the device, and has the cache remember the good ones.
  std::vector<Verdict> verdicts();

 private:
  Executor& executor_;
  KeyCache* cache_ = nullptr;  // unless nothing is to be remembered
  std::vector<Verdict> verdicts_;
  Indices rows_;  // the decoded come first, then the cached, and then the whole table
  std::vector<KeyCache::Entry> unseen_;  // whose elements are not known yet
  std::optional<Decoding> decoding_;
  std::shared_ptr<Download> are_identities_;
  Array given_;  // as bytes
  Array table_;  // if any key names it
};

}  // namespace pairbatch::signature
