#include "reference/raw_records.hpp"

#include <algorithm>

namespace pairbatch::reference {
namespace {

// The status for q is the one for p plus the number of faults.
enum Fault : std::uint8_t { none, malformed, outside_field, off_curve };
constexpr int fault_count = 3;

std::size_t element_bytes() { return static_cast<std::size_t>(NTL::GF2E::degree() + 7) / 8; }

Fault decode(const Jacobian& jacobian, std::span<const std::uint8_t> bytes, Divisor& divisor) {
  const std::size_t points = bytes.front();
  if (points > static_cast<std::size_t>(jacobian.genus())) return malformed;
  const auto padding = bytes.subspan(1 + 2 * points * element_bytes());
  if (std::ranges::any_of(padding, [](std::uint8_t byte) { return byte != 0; })) return malformed;

  // The coefficients of u below its leading one, then those of v, each highest first.
  divisor.u = NTL::GF2EX(NTL::INIT_MONO, static_cast<long>(points));
  for (std::size_t i = 0; i < 2 * points; ++i) {
    const NTL::GF2X value =
        from_big_endian(bytes.subspan(1 + i * element_bytes(), element_bytes()));
    if (deg(value) >= NTL::GF2E::degree()) return outside_field;
    SetCoeff(i < points ? divisor.u : divisor.v, static_cast<long>(points - 1 - i % points),
             NTL::conv<NTL::GF2E>(value));
  }
  return jacobian.contains(divisor) ? none : off_curve;
}

}  // namespace

std::size_t record_bytes(const BinaryCurve& curve) {
  return 2 * (1 + 2 * static_cast<std::size_t>(curve.jacobian().genus()) * element_bytes());
}

std::vector<std::uint8_t> pair_record(const BinaryCurve& curve, std::string_view pairing,
                                      std::span<const std::uint8_t> record) {
  Divisor p;
  Divisor q;
  const Fault p_fault = decode(curve.jacobian(), record.first(record.size() / 2), p);
  const Fault q_fault = decode(curve.jacobian(), record.last(record.size() / 2), q);
  const int status = p_fault != none ? p_fault : q_fault != none ? fault_count + q_fault : 0;

  std::vector<std::uint8_t> result = {static_cast<std::uint8_t>(status)};
  for (const NTL::GF2E& coefficient : curve.pair(pairing, status == 0 ? p : Divisor(), q)) {
    append_big_endian(result, status == 0 ? coefficient : NTL::GF2E());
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
