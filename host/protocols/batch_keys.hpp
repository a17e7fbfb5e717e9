#pragma once

#include "host/protocols/decoding.hpp"
#include "host/protocols/key_cache.hpp"
#include "host/protocols/resident_keys.hpp"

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

// The keys of one batch, numbered in the order given. Each is loaded, a Point, cached, or
// decoded now. Bytes that come twice are decoded once.
class BatchKeys {
 public:
  BatchKeys(const groups::GroupSteps& steps, KnownKeys& known, std::span<const KeyView> keys);

  // Of compressed keys that are on the device. The host never sees them, so all are decoded.
  BatchKeys(const groups::GroupSteps& steps, const KnownKeys& known, const Array& compressed);

  // That of a good key has z = 1, and that of a bad one is any row.
  [[nodiscard]] Array members(Indices keys) const;

  // It waits for the device, and has the cache remember the good ones.
  std::vector<Verdict> verdicts();

 private:
  // Of keys that are still rows of bytes on the host, by their places.
  [[nodiscard]] Array read(const Indices& places) const;

  groups::GroupSteps steps_;
  const KeyTable& table_;
  KeyCache* cache_ = nullptr;  // unless nothing is to be remembered
  std::vector<Verdict> verdicts_;

  // Those that came as bytes are first, then the Points, and then the whole table.
  Indices places_;
  std::uint32_t first_point_ = 0;
  std::uint32_t first_loaded_ = 0;

  std::vector<KeyCache::Entry> unseen_;  // whose elements are not known yet
  std::optional<Decoding> decoding_;
  std::shared_ptr<Download> are_identities_;
  Array given_;  // those decoded now, and then the cached
  std::vector<View> points_;
  Array resident_;  // the first of the table, if any key names it
};

}  // namespace pairbatch::signature
