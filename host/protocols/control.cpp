#include "host/protocols/control.hpp"

namespace pairbatch::signature {

// Bytes of 1 are a tag and elements in every field, but no point, and no value that stands for 1.
// Among some such records for decoding, the one to take fails last: in the subgroup test, if it
// can.
Control control_for(const StagePrograms& toolkit, const Runner& on_cpu, Step step) {
  const bool decodes = step.stage == Stage::decode;
  const pairing::Curve& curve = toolkit.curve;
  Rows records(decodes ? 16 : 1, toolkit.programs(step).front().record_bytes);
  std::ranges::fill(records.bytes(), 1);
  for (std::size_t i = 0; decodes && i < records.size(); ++i) {
    const std::span<std::uint8_t> record = records[i];
    if (curve.field.is_prime()) record.front() = 0x80;
    if (curve.genus() == 2) std::ranges::fill(record.last(curve.field.bytes()), 0);
    record[2 + i / 2] = i % 2 == 0 ? 2 : 4;
  }
  const Rows results = on_cpu(step, records);
  std::size_t chosen = 0;
  for (std::size_t i = 1; i < records.size(); ++i) {
    if (results[i].front() > results[chosen].front()) chosen = i;
  }
  return {copy_of(records[chosen]), copy_of(results[chosen])};
}

}  // namespace pairbatch::signature
