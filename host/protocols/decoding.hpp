// From compressed points of any length to members of order r.
#pragma once

#include "host/protocols/group_steps.hpp"

namespace pairbatch::signature {

// It queues its steps and asks for its downloads at once, so that several can share one transfer.
//
// Behind a driver, a last point goes along that must be refused as the CPU refuses it. So a device
// that comes to pass everything is caught, and retired.
class Decoding {
 public:
  enum class Wanted : std::uint8_t { statuses, elements_too };

  Decoding(const groups::GroupSteps& steps, std::span<const View> compressed,
           Wanted wanted = Wanted::statuses);

  // Each means nothing unless its status is `ok`.
  [[nodiscard]] const Array& members() const { return members_; }

  // These wait for the device. A status is `ok`, or one of p's four faults.
  Status status(std::size_t i);
  Bytes element(std::size_t i);  // raw

 private:
  Status status_found(std::size_t i);

  groups::GroupSteps steps_;
  std::vector<bool> has_its_length_;
  Array members_;
  std::shared_ptr<Download> statuses_;
  std::shared_ptr<Download> elements_;
  std::shared_ptr<Download> has_order_r_;  // null if decompressing has tested that
  std::optional<Status> canary_;
};

}  // namespace pairbatch::signature
