#include <pairbatch/status.hpp>

namespace pairbatch {

std::string_view describe(Status status) {
  switch (status) {
    case Status::ok:
      return "ok";
    case Status::p_malformed:
      return R"("p" is malformed; its tag must be its number of points, and its padding zero)";
    case Status::q_malformed:
      return R"("q" is malformed; its tag must be its number of points, and its padding zero)";
    case Status::p_outside_field:
      return R"("p" has a coordinate outside the field: it is too large or, in GF(p^m), has a )"
             "digit of p or more; check that it was made for this curve";
    case Status::q_outside_field:
      return R"("q" has a coordinate outside the field: it is too large or, in GF(p^m), has a )"
             "digit of p or more; check that it was made for this curve";
    case Status::p_off_curve:
      return R"("p" is not on the curve; check that it was made for this curve)";
    case Status::q_off_curve:
      return R"("q" is not on the curve; check that it was made for this curve)";
    case Status::truncated:
      return "the file ends in the middle of this record";
    case Status::p_outside_subgroup:
      return R"("p" is on the curve but not of order r, as it must be on this curve)";
    case Status::q_outside_subgroup:
      return R"("q" is on its curve but outside its subgroup of order r)";
    case Status::not_a_value:
      return "an element is not a value of this curve's pairings";
    case Status::compressed_malformed:
      return "the compressed element has an unknown flag, or bytes that its flag leaves unused";
    case Status::not_a_point:
      return "on this curve only a point can be compressed, not a general divisor";
  }
  return "unknown status";
}

}  // namespace pairbatch
