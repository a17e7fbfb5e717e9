// Why an element was refused, and what would cure it. Each function tries the slips that people
// make between tools, so it is only for what has already failed. None changes a result.
#pragma once

#include <string>

#include "host/encoding/element_codec.hpp"

namespace pairbatch {

inline bool is_of_q(Status status) {
  return (status >= Status::q_malformed && status <= Status::q_off_curve) ||
         status == Status::q_outside_subgroup;
}

// Of the raw element, "p" or "q", that a status is about.
std::string explain_element(std::string_view curve, std::string_view group, View element,
                            Status status);

// The same for the first of many that is bad, with its number.
std::string explain_first_element(std::string_view curve, std::string_view group, View elements,
                                  Status status);

// What the bytes are in a message, and the options that would put them in each group.
struct Subject {
  std::string_view name;
  std::string_view for_g1;
  std::string_view for_g2;
};

// Of bytes that the codec refused with this status.
std::string explain_bytes(ElementCodec& codec, const Subject& subject, View bytes, Status status);

// The same for the first that is bad. Empty if none is, or if only a compiler could tell.
std::string explain_first_bad(ElementCodec& codec, const Subject& subject,
                              std::span<const View> all);

// Of an input that Context::check refused.
std::string explain_check(std::string_view curve, View input, Verdict verdict);

}  // namespace pairbatch
