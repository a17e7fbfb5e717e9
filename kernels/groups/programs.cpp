#include "kernels/groups/programs.hpp"

#include <pairbatch/status.hpp>

#include "kernels/groups/scalar_multiplication.hpp"
#include "kernels/pairing/common/statuses.hpp"

namespace pairbatch::groups {
namespace {

struct Outcome {
  Fq status;
  Tagged result;
};

Fq full_status(const GroupOperations& law, const Reading& given) {
  return status_of(
      pairing::Tested{given.argument, given.is_on_curve, law.has_order(given.argument)});
}

Outcome add(const Description& group, const GroupOperations& law) {
  const Reading p = law.read(0);
  const Reading q = law.read(group.element_bytes());
  const Fq status = pairing::status_of({p.argument, p.is_on_curve}, {q.argument, q.is_on_curve});
  const Member first = law.from(p.argument);
  return {status, law.to_raw(law.add(first, law.from(q.argument)))};
}

Outcome sum(const Description& group, const GroupOperations& law) {
  Fq status = 0;
  Member total;
  for (std::uint32_t i = 0; i < fan; ++i) {
    const Reading given = law.read(i * group.element_bytes());
    const Fq own = status_of(pairing::Tested{given.argument, given.is_on_curve});
    status = select(is_zero(status), own, status);
    total = i == 0 ? law.from(given.argument) : law.add(total, law.from(given.argument));
  }
  return {status, law.to_raw(total)};
}

Outcome multiply(const Description& group, const GroupOperations& law, const Recoding& recoding) {
  const Reading given = law.read(0);
  const Fq status = full_status(law, given);
  return {status,
          law.to_raw(multiple(law, recoding, group.element_bytes(), law.from(given.argument)))};
}

Outcome compress(const Description& group, const GroupOperations& law) {
  const Reading given = law.read(0);
  Fq status = full_status(law, given);
  const std::vector<Mask>& has_points = given.argument.has_points;
  for (std::size_t n = 1; group.curve.family == pairing::Family::dl && n < has_points.size(); ++n) {
    const Fq refusal = program::byte_constant(static_cast<std::uint8_t>(Status::not_a_point));
    status = select(is_zero(status) & has_points[n], refusal, status);
  }
  return {status, law.compress(given.argument)};
}

Outcome decompress(const GroupOperations& law) {
  const Reading found = law.decompress();
  Tagged raw = {0, found.argument.coordinates};
  for (std::uint8_t tag = 0; const Mask has_so_many : found.argument.has_points) {
    raw.first = select(has_so_many, program::byte_constant(++tag), raw.first);
  }
  for (Fq& each : raw.elements) each = select(found.argument.is_identity, 0, each);
  return {full_status(law, found), raw};
}

Outcome outcome_of(const Description& group, const Recoding& recoding, Operation operation) {
  const std::unique_ptr<GroupOperations> law = operations_of(group);
  switch (operation) {
    case Operation::add:
      return add(group, *law);
    case Operation::sum:
      return sum(group, *law);
    case Operation::multiply:
      return multiply(group, *law, recoding);
    case Operation::compress:
      return compress(group, *law);
    default:
      return decompress(*law);
  }
}

}  // namespace

std::uint32_t record_bytes(const Description& group, Operation operation,
                           std::uint32_t scalar_bytes) {
  const std::uint32_t element = group.element_bytes();
  const std::array bytes = {2 * element, fan * element, element + scalar_bytes, element,
                            group.packed_bytes()};
  return bytes.at(static_cast<std::size_t>(operation));
}

std::uint32_t result_bytes(const Description& group, Operation operation) {
  return (operation == Operation::compress ? group.packed_bytes() : group.element_bytes()) + 1;
}

program::Program program_for(const Description& group, const Recoding& recoding,
                             Operation operation) {
  const Field& field = group.curve.field;
  const std::uint32_t last = result_bytes(group, operation) - 1;
  return program::trace(field, record_bytes(group, operation, recoding.bytes()), last + 1, [&] {
    const auto [status, result] = outcome_of(group, recoding, operation);
    const Tagged zeros = {0, std::vector<Fq>(result.elements.size())};
    write(field, last, choose(is_zero(status), result, zeros));
    program::write_byte(last, status);
  });
}

}  // namespace pairbatch::groups
