#pragma once

#include <map>

#include "host/support/bytes.hpp"
#include "host/support/interruption_point.hpp"

namespace pairbatch::signature {

// Numbers byte strings from 0, with one number for those that are equal, so that each is worked on
// once.
class Distinct {
 public:
  std::size_t number_of(Bytes bytes) {
    interruption_point();
    const auto [entry, is_new] = numbers_.try_emplace(std::move(bytes), all_.size());
    if (is_new) all_.emplace_back(entry->first);
    return entry->second;
  }

  [[nodiscard]] const std::vector<View>& all() const { return all_; }

 private:
  std::map<Bytes, std::size_t, ByEveryByte> numbers_;
  std::vector<View> all_;
};

}  // namespace pairbatch::signature
