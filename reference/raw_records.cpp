#include "reference/raw_records.hpp"

#include <algorithm>

namespace pairbatch::reference {
namespace {

// The status for q is the one for p plus the number of faults.
enum Fault : std::uint8_t { none, malformed, outside_field, off_curve };
constexpr int fault_count = 3;

std::size_t element_bytes() { return static_cast<std::size_t>(NTL::GF2E::degree() + 7) / 8; }

Fault decode(const BinaryCurve& curve, std::span<const std::uint8_t> bytes, Point& point) {
  if (std::ranges::all_of(bytes, [](std::uint8_t byte) { return byte == 0; })) return none;
  if (bytes.front() != 1) return malformed;
  const NTL::GF2X x = from_big_endian(bytes.subspan(1, element_bytes()));
  const NTL::GF2X y = from_big_endian(bytes.last(element_bytes()));
  if (std::max(deg(x), deg(y)) >= NTL::GF2E::degree()) return outside_field;
  point = AffinePoint{NTL::conv<NTL::GF2E>(x), NTL::conv<NTL::GF2E>(y)};
  return curve.contains(*point) ? none : off_curve;
}

}  // namespace

std::size_t record_bytes() { return 2 * (1 + 2 * element_bytes()); }

std::vector<std::uint8_t> pair_record(const BinaryCurve& curve, std::string_view pairing,
                                      std::span<const std::uint8_t> record) {
  Point p;
  Point q;
  const Fault p_fault = decode(curve, record.first(record.size() / 2), p);
  const Fault q_fault = decode(curve, record.last(record.size() / 2), q);
  const int status = p_fault != none ? p_fault : q_fault != none ? fault_count + q_fault : 0;

  std::vector<std::uint8_t> result = {static_cast<std::uint8_t>(status)};
  for (const NTL::GF2E& coefficient :
       status == 0 ? curve.pair(pairing, p, q) : std::array<NTL::GF2E, 4>()) {
    append_big_endian(result, coefficient);
  }
  return result;
}

NTL::GF2X from_big_endian(std::span<const std::uint8_t> bytes) {
  const std::vector<std::uint8_t> reversed(bytes.rbegin(), bytes.rend());
  return NTL::GF2XFromBytes(reversed.data(), std::ssize(reversed));
}

void append_big_endian(std::vector<std::uint8_t>& bytes, const NTL::GF2E& element) {
  std::vector<std::uint8_t> reversed(element_bytes());
  BytesFromGF2X(reversed.data(), rep(element), std::ssize(reversed));
  bytes.insert(bytes.end(), reversed.rbegin(), reversed.rend());
}

}  // namespace pairbatch::reference
