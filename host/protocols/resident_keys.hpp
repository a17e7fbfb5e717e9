#pragma once

#include "host/protocols/key_table.hpp"

namespace pairbatch::signature {

// The first members of a table, in one engine's own limbs. A batch reads any others from their
// rows, so no batch must wait for a whole table. Threads may share it.
class ResidentKeys {
 public:
  // It first uploads whatever the table has gained, if a batch that names so many keys repays that.
  Array members(const KeyTable& table, const groups::GroupSteps& steps, std::size_t named);

 private:
  std::mutex mutex_;
  Array members_;
};

}  // namespace pairbatch::signature
