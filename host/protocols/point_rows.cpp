#include "host/protocols/point_rows.hpp"

#include "host/protocols/decoding.hpp"
#include "host/protocols/randomness.hpp"
#include "host/support/checksum.hpp"

namespace pairbatch::signature {
namespace {

// A Point that was stored, or made for another purpose, must not pass as validated.
std::uint64_t seed_for(const Rules& rules, Role role) {
  static const std::uint64_t of_this_process = secret_numbers(1).front();
  return checksum(bytes_of(rules.curve.name + ' ' + rules.suite.keys_in),
                  of_this_process + static_cast<std::uint64_t>(role));
}

}  // namespace

PointRows::PointRows(const Rules& rules, Role its_role)
    : programs(groups::GroupPrograms::of(
          rules.curve, its_role == Role::key ? rules.key_side() : rules.signature_side())),
      role(its_role),
      malformed(role == Role::key ? Verdict::key_malformed : Verdict::signature_malformed),
      bytes(compressed_at + programs.group.compressed_bytes() + programs.group.bytes_in_use() - 1 -
            bytes_of_x(programs.group)),
      compressed_bytes_(programs.group.compressed_bytes()),
      x_bytes_(bytes_of_x(programs.group)),
      field_bytes_(rules.curve.field.bytes()),
      top_bits_(rules.curve.field.top_bits()),
      seed_of_points_(seed_for(rules, role)),
      row_of_no_point_(bytes) {
  write(row_of_no_point_, malformed, {}, {});
}

void PointRows::seal(std::span<std::uint8_t> row, std::uint64_t seed) {
  const std::uint64_t sum = checksum(row.subspan(verdict_at), seed);
  std::memcpy(row.data(), &sum, sizeof(sum));
}

bool PointRows::is_sealed(View row, std::uint64_t seed) {
  const std::uint64_t sum = checksum(row.subspan(verdict_at), seed);
  return std::memcmp(row.data(), &sum, sizeof(sum)) == 0;
}

Verdict PointRows::verdict_on(Status status, bool is_identity) const {
  return status == Status::ok && is_identity && role == Role::key ? Verdict::key_is_identity
                                                                  : verdict_for(status, malformed);
}

void PointRows::write(std::span<std::uint8_t> row, Verdict verdict, View compressed,
                      View element) const {
  std::ranges::fill(row, 0);
  row[verdict_at] = static_cast<std::uint8_t>(verdict);
  if (verdict != malformed) copy_into(row.subspan(compressed_at), compressed);
  if (verdict == Verdict::valid) {
    row[tag_at] = element.front();
    copy_into(row.subspan(compressed_at + compressed_bytes_), element.subspan(1 + x_bytes_));
  }
  seal(row, seed_of_points_);
}

View PointRows::row_of(View opaque) const {
  return opaque.size() == bytes && is_sealed(opaque, seed_of_points_) ? opaque : row_of_no_point_;
}

View PointRows::compressed_of(View row) const {
  return verdict_of(row) == malformed ? View() : row.subspan(compressed_at, compressed_bytes_);
}

// A compressed x has its highest coefficient first, and a raw one has it last.
void PointRows::copy_element(View row, std::span<std::uint8_t> to) const {
  if (row[tag_at] == 0) return static_cast<void>(std::ranges::fill(to, 0));
  to.front() = row[tag_at];
  to = to.subspan(1);
  for (std::size_t end = x_bytes_; end > 0; end -= field_bytes_) {
    const std::span coefficient = std::exchange(
        to, copy_into(to, row.subspan(compressed_at + end - field_bytes_, field_bytes_)));
    coefficient.front() &= top_bits_;
  }
  std::ranges::fill(copy_into(to, row.subspan(compressed_at + compressed_bytes_)), 0);
}

Plan decoding_plan(const PointRows& rows) {
  return plan_over<View>(
      rows.programs.program(groups::Operation::decompress),
      [rows](Executor& executor, std::span<const View> points) {
        Decoding decoding({executor, rows.programs}, points, Decoding::Wanted::elements_too);
        const std::vector<Status> statuses = decoding.statuses();
        const Rows elements = decoding.elements();
        const Rows results = executor.stage(points.size(), rows.bytes);
        for (std::size_t i = 0; i < points.size(); ++i) {
          rows.write(results[i], rows.verdict_on(statuses[i], elements[i].front() == 0), points[i],
                     elements[i]);
        }
        return results;
      });
}

}  // namespace pairbatch::signature
