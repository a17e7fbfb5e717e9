#pragma once

#include <functional>

#include <pairbatch/group.hpp>

#include "host/runtime/group_programs.hpp"

namespace pairbatch::groups {

// Gives the results of one or more of the host's records.
using Runner = std::function<Bytes(Operation operation, View records)>;

// The functions of Group, which says what they take. They throw Error for arguments of a wrong
// size.
class Batches {
 public:
  Batches(const GroupPrograms& kit, Runner runner) : kit_(kit), runner_(std::move(runner)) {}

  [[nodiscard]] std::size_t compressed_bytes() const;

  [[nodiscard]] Elements add(View p, View q) const;
  [[nodiscard]] Elements sum(View elements, std::size_t length) const;
  [[nodiscard]] Elements multiply(View elements, View scalars,
                                  Secrecy secrecy = Secrecy::none) const;
  [[nodiscard]] Elements compress(View elements) const;
  [[nodiscard]] Elements decompress(View compressed) const;

 private:
  [[nodiscard]] Elements run(Operation operation, View records) const;
  [[nodiscard]] Elements shortened(View elements, std::size_t length) const;
  [[nodiscard]] bool has_standard_flags() const;
  [[nodiscard]] std::size_t width() const { return kit_.group.element_bytes(); }

  const GroupPrograms& kit_;
  Runner runner_;
};

// Throws Error unless the bytes are a whole number of such things.
std::size_t count_of(View bytes, std::size_t width, std::string_view things);

// Each row of the first before its row of the second. Either may have a single row, for all.
Storage<std::uint8_t> side_by_side(View first, std::size_t first_width, View second,
                                   std::size_t second_width, Secrecy secrecy = Secrecy::none);

}  // namespace pairbatch::groups
