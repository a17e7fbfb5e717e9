#pragma once

#include "host/protocols/decoding.hpp"
#include "host/protocols/key_cache.hpp"
#include "host/protocols/key_table.hpp"

namespace pairbatch::signature {

// What one device knows of a verifier's keys.
struct DeviceKeys {
  DeviceKeys(std::shared_ptr<const KeyTable> its_table, std::size_t most_cached)
      : table(std::move(its_table)), cache(most_cached) {}

  std::shared_ptr<const KeyTable> table;
  ResidentKeys resident;
  KeyCache cache;
};

// A decoded key's verdict. The identity is no key.
Verdict verdict_on_key(Status status, bool is_identity);

// The keys of one batch, numbered in the order given. Each is loaded, cached, or decoded now, and
// bytes that come twice are decoded once.
class BatchKeys {
 public:
  BatchKeys(const groups::GroupSteps& steps, DeviceKeys& known,
            std::span<const PublicKey* const> keys);

  // Each key's row among the members. That of a bad key is any row.
  [[nodiscard]] const Array& members() const { return members_; }
  [[nodiscard]] std::uint32_t row_of(std::size_t key) const { return rows_[key]; }

  // It waits for the device, and has the cache remember the good ones.
  std::vector<Verdict> verdicts();

 private:
  Executor& executor_;
  KeyCache& cache_;
  std::vector<Verdict> verdicts_;
  Indices rows_;  // the decoded come first, then the cached, and then the loaded
  std::vector<View> unseen_;
  std::optional<Decoding> decoding_;
  std::shared_ptr<Download> are_identities_;
  Array members_;
};

}  // namespace pairbatch::signature
