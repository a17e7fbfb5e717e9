#include "kernels/groups/packed.hpp"

namespace pairbatch::groups {

Packed::Packed(const Description& group, int choices) : is_identity(program::byte_equals(0, 0)) {
  const Field& field = group.curve.field;
  for (std::uint32_t offset = 1; offset < group.packed_bytes(); offset += field.bytes()) {
    elements.push_back(program::read(offset, field.bytes(), field.top_bits()));
    is_in_field = is_in_field & program::is_in_field(offset);
    is_identity = is_identity & is_zero(elements.back());
  }
  is_identity = is_identity & is_in_field;
  for (int choice = 0; choice < choices; ++choice) {
    has_choice.push_back(program::byte_equals(0, static_cast<std::uint8_t>(1 + choice)));
  }
}

Argument Packed::giving(std::vector<Fq> coordinates) const {
  Mask is_flagged;
  for (const Mask each : has_choice) is_flagged = is_flagged | each;
  return {std::move(coordinates), is_identity, is_flagged, is_in_field, {is_flagged}};
}

Fq Packed::digit() const {
  Fq number = 0;
  for (int choice = 0; const Mask each : has_choice) number = select(each, choice++, number);
  return number;
}

Fq flag_of(Mask is_identity, const std::vector<Mask>& has_choice) {
  Fq flag = 1;
  for (std::uint8_t byte = 0; const Mask each : has_choice) {
    flag = select(each, program::byte_constant(++byte), flag);
  }
  return select(is_identity, 0, flag);
}

std::vector<Mask> choices_by_constant_term(Fq a) {
  const Fq term = pairing::constant_term(a);
  std::vector<Mask> choices(static_cast<std::size_t>(program::current_field().characteristic()));
  for (int digit = 0; Mask & choice : choices) choice = is_zero(term - digit++);
  return choices;
}

}  // namespace pairbatch::groups
