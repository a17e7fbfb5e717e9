#include "host/protocols/group_batches.hpp"

#include <algorithm>

#include "host/support/require.hpp"
#include "kernels/pairing/sextic/compression.hpp"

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

// A value's first byte is its status, and no tag or flag is 0xff.
void mark_failure(std::span<std::uint8_t> row, bool is_value, Status status) {
  std::ranges::fill(row, is_value ? 0 : 0xff);
  if (is_value) row.front() = static_cast<std::uint8_t>(status);
}

// The standard's flags, in the order of ours.
std::array<std::uint8_t, 3> standard_flags(const pairing::Curve& curve) {
  const auto [smaller_y, larger_y, identity] = pairing::prime::flags_of(curve);
  return {identity, smaller_y, larger_y};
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

bool Batches::has_standard_flags() const {
  return kit_.group.curve.has_standards && kit_.group.kind != Kind::gt;
}

std::size_t Batches::compressed_bytes() const {
  return kit_.group.packed_bytes() - (has_standard_flags() ? 1 : 0);
}

Elements Batches::run(Operation operation, View records) const {
  if (records.empty()) return {};
  const Bytes results = runner_(operation, records);
  const std::size_t row_bytes = kit_.result_bytes(operation) - 1;
  const std::size_t count = results.size() / (row_bytes + 1);
  const bool gives_values = kit_.group.kind == Kind::gt && operation != Operation::compress;
  Elements found = {Bytes(count * row_bytes), std::vector<Status>(count)};
  for (std::size_t i = 0; i < count; ++i) {
    const View result = View(results).subspan(i * (row_bytes + 1), row_bytes + 1);
    const auto row = std::span(found.bytes).subspan(i * row_bytes, row_bytes);
    std::copy_n(result.begin(), row_bytes, row.begin());
    found.statuses[i] = status_in(kit_.group.kind, operation, Status{result.back()});
    if (found.statuses[i] != Status::ok) mark_failure(row, gives_values, found.statuses[i]);
  }
  return found;
}

Elements Batches::add(View p, View q) const {
  count_of(p, width(), "elements");
  count_of(q, width(), "elements");
  return run(Operation::add, side_by_side(p, width(), q, width()));
}

Elements Batches::multiply(View elements, View scalars, Secrecy secrecy) const {
  count_of(elements, width(), "elements");
  count_of(scalars, kit_.group.scalar_bytes(), "scalars");
  return run(Operation::multiply,
             side_by_side(elements, width(), scalars, kit_.group.scalar_bytes(), secrecy));
}

// Sums each `fan` elements of a run, where the identity fills the last few.
Elements Batches::shortened(View elements, std::size_t length) const {
  if (length == 2) {
    Elements sums = run(Operation::add, elements);
    for (Status& status : sums.statuses) {
      if (status == Status::q_malformed) status = Status::p_malformed;
      if (status == Status::q_outside_field) status = Status::p_outside_field;
      if (status == Status::q_off_curve) status = Status::p_off_curve;
    }
    return sums;
  }
  Bytes identity(width());
  if (kit_.group.kind == Kind::gt) identity[kit_.group.curve.field.bytes()] = 1;
  Bytes records;
  for (; !elements.empty(); elements = elements.subspan(length * width())) {
    const View one_run = elements.first(length * width());
    records.insert(records.end(), one_run.begin(), one_run.end());
    for (std::size_t i = length; i % fan != 0; ++i) {
      records.insert(records.end(), identity.begin(), identity.end());
    }
  }
  return run(Operation::sum, records);
}

// A fault spoils every later round of its run, but only the first round knows its cause.
Elements Batches::sum(View elements, std::size_t length) const {
  const std::size_t count = count_of(elements, width(), "elements");
  require(length > 0 && count % length == 0, "{} elements are not a whole number of runs of {}",
          count, length);
  if (count == 0) return {};
  Elements sums = shortened(elements, length);
  const std::vector<Status> causes = sums.statuses;
  const std::size_t runs = count / length;
  while (sums.statuses.size() > runs) sums = shortened(sums.bytes, sums.statuses.size() / runs);

  for (std::size_t i = causes.size(); i-- > 0;) {
    if (causes[i] == Status::ok) continue;
    const std::size_t spoilt = i / (causes.size() / runs);
    sums.statuses[spoilt] = causes[i];
    mark_failure(std::span(sums.bytes).subspan(spoilt * width(), width()),
                 kit_.group.kind == Kind::gt, causes[i]);
  }
  return sums;
}

Elements Batches::compress(View elements) const {
  const std::size_t count = count_of(elements, width(), "elements");
  Elements packed = run(Operation::compress, elements);
  if (!has_standard_flags()) return packed;

  const std::array flags = standard_flags(kit_.group.curve);
  const std::size_t bytes = compressed_bytes();
  Bytes merged(count * bytes);
  for (std::size_t i = 0; i < count; ++i) {
    const std::uint8_t* row = &packed.bytes[i * (bytes + 1)];
    std::copy_n(row + 1, bytes, &merged[i * bytes]);
    if (packed.statuses[i] == Status::ok) merged[i * bytes] |= flags.at(row[0]);
  }
  return {std::move(merged), std::move(packed.statuses)};
}

Elements Batches::decompress(View compressed) const {
  const std::size_t bytes = compressed_bytes();
  const std::size_t count = count_of(compressed, bytes, "compressed elements");
  if (!has_standard_flags()) return run(Operation::decompress, compressed);

  const std::array flags = standard_flags(kit_.group.curve);
  const std::uint8_t top_bits = kit_.group.curve.field.top_bits();
  Bytes packed(count * (bytes + 1));
  for (std::size_t i = 0; i < count; ++i) {
    std::uint8_t* row = &packed[i * (bytes + 1)];
    std::copy_n(&compressed[i * bytes], bytes, row + 1);
    row[0] =
        static_cast<std::uint8_t>(std::ranges::find(flags, row[1] & ~top_bits) - flags.begin());
    row[1] &= top_bits;
  }
  return run(Operation::decompress, packed);
}

}  // namespace pairbatch::groups
