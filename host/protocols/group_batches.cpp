#include "host/protocols/group_batches.hpp"

#include <algorithm>

#include "host/protocols/group_steps.hpp"
#include "host/support/require.hpp"

namespace pairbatch::groups {
namespace {

// The programs give every fault as a point's.
Status status_in(Kind kind, Operation operation, Status found) {
  if (operation == Operation::decompress && found == Status::p_malformed) {
    return Status::compressed_malformed;
  }
  const bool stands =
      found == Status::ok || found == Status::p_outside_field || found == Status::q_outside_field;
  return kind != Kind::gt || stands ? found : Status::not_a_value;
}

}  // namespace

std::size_t count_of(View bytes, std::size_t width, std::string_view things) {
  require(bytes.size() % width == 0, "{} bytes are not a whole number of {}, which have {} each",
          bytes.size(), things, width);
  return bytes.size() / width;
}

Storage<std::uint8_t> side_by_side(View first, std::size_t first_width, View second,
                                   std::size_t second_width, Secrecy secrecy) {
  const std::size_t firsts = first.size() / first_width;
  const std::size_t seconds = second.size() / second_width;
  require(firsts == seconds || firsts == 1 || seconds == 1,
          "one argument has {} rows and the other {}; give as many of each, or one", firsts,
          seconds);
  const std::size_t count = firsts == 1 ? seconds : firsts;
  Storage<std::uint8_t> rows(count * (first_width + second_width), secrecy);
  auto next = rows.begin();
  for (std::size_t i = 0; i < count; ++i) {
    next = std::copy_n(&first[firsts == 1 ? 0 : i * first_width], first_width, next);
    next = std::copy_n(&second[seconds == 1 ? 0 : i * second_width], second_width, next);
  }
  return rows;
}

// No tag or flag is 0xff, and a GT element's first byte is its status.
void mark_failure(const Description& group, Elements& elements, std::size_t row, Status status) {
  const std::size_t width = elements.bytes.size() / elements.statuses.size();
  const std::span<std::uint8_t> bytes = std::span(elements.bytes).subspan(row * width, width);
  const bool has_status = group.kind == Kind::gt && width == group.element_bytes();
  std::ranges::fill(bytes, has_status ? 0 : 0xff);
  if (has_status) bytes.front() = static_cast<std::uint8_t>(status);
  elements.statuses[row] = status;
}

Elements elements_of(const GroupPrograms& programs, Operation operation, View results) {
  const Description& group = programs.group;
  const std::size_t width = programs.result_bytes(operation);
  Elements found;
  found.bytes.reserve(results.size());
  for (; !results.empty(); results = results.subspan(width)) {
    const View row = results.first(width - 1);
    append(found.bytes, operation == Operation::compress ? View(compressed_form(group, row)) : row);
    const Status status =
        found.statuses.emplace_back(status_in(group.kind, operation, Status{results[width - 1]}));
    if (status != Status::ok) mark_failure(group, found, found.statuses.size() - 1, status);
  }
  return found;
}

}  // namespace pairbatch::groups
