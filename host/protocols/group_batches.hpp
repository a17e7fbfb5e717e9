// Between the arguments and results of Group, and the records of its plans.
#pragma once

#include <pairbatch/group.hpp>

#include "host/runtime/group_programs.hpp"

namespace pairbatch::groups {

// Throws Error unless the bytes are a whole number of such things.
std::size_t count_of(View bytes, std::size_t width, std::string_view things);

// Each row of the first before its row of the second. Either may have a single row, for all.
Storage<std::uint8_t> side_by_side(View first, std::size_t first_width, View second,
                                   std::size_t second_width, Secrecy secrecy = Secrecy::none);

// From results that each end in a status. Those of sums are as those of `add`.
Elements elements_of(const GroupPrograms& programs, Operation operation, View results);

// Writes bytes that every function refuses.
void mark_failure(const Description& group, Elements& elements, std::size_t row, Status status);

}  // namespace pairbatch::groups
