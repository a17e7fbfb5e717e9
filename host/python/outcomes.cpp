// Statuses, verdicts and errors.

#include "host/python/bindings.hpp"

namespace pairbatch::python {
namespace {

// Success is the number 0, which Python would otherwise not tell from the rest, or call false.
template <class Outcome>
nb::enum_<Outcome> outcome(nb::module_& module, const char* name, const char* doc) {
  return std::move(nb::enum_<Outcome>(module, name, doc)
                       .def("__bool__", [](Outcome given) { return given == Outcome{}; })
                       .def_prop_ro("reason", [](Outcome given) { return describe(given); }));
}

void raise_in_python(const std::exception_ptr& thrown, void*) try {
  std::rethrow_exception(thrown);
} catch (const Error& error) {
  const nb::object raised = nb::module_::import_("pairbatch._errors")
                                .attr("from_code")(static_cast<int>(error.code()), error.what());
  PyErr_SetObject(raised.type().ptr(), raised.ptr());
}

}  // namespace

void bind_outcomes(nb::module_& module) {
  nb::register_exception_translator(raise_in_python);

  outcome<Status>(module, "Status", "The first byte of a result. Only OK is true.")
      .value("OK", Status::ok)
      .value("P_MALFORMED", Status::p_malformed)
      .value("P_OUTSIDE_FIELD", Status::p_outside_field)
      .value("P_OFF_CURVE", Status::p_off_curve)
      .value("Q_MALFORMED", Status::q_malformed)
      .value("Q_OUTSIDE_FIELD", Status::q_outside_field)
      .value("Q_OFF_CURVE", Status::q_off_curve)
      .value("TRUNCATED", Status::truncated)
      .value("P_OUTSIDE_SUBGROUP", Status::p_outside_subgroup)
      .value("Q_OUTSIDE_SUBGROUP", Status::q_outside_subgroup)
      .value("NOT_A_VALUE", Status::not_a_value)
      .value("COMPRESSED_MALFORMED", Status::compressed_malformed)
      .value("NOT_A_POINT", Status::not_a_point);

  outcome<Verdict>(module, "Verdict", "The outcome of a claim or a check. Only VALID is true.")
      .value("VALID", Verdict::valid)
      .value("WRONG_COUNTS", Verdict::wrong_counts)
      .value("NEEDS_POP", Verdict::needs_pop)
      .value("REPEATED_MESSAGE", Verdict::repeated_message)
      .value("KEY_UNKNOWN", Verdict::key_unknown)
      .value("KEY_MALFORMED", Verdict::key_malformed)
      .value("KEY_OUTSIDE_FIELD", Verdict::key_outside_field)
      .value("KEY_OFF_CURVE", Verdict::key_off_curve)
      .value("KEY_OUTSIDE_SUBGROUP", Verdict::key_outside_subgroup)
      .value("KEY_IS_IDENTITY", Verdict::key_is_identity)
      .value("KEYS_CANCEL", Verdict::keys_cancel)
      .value("SIGNATURE_MALFORMED", Verdict::signature_malformed)
      .value("SIGNATURE_OUTSIDE_FIELD", Verdict::signature_outside_field)
      .value("SIGNATURE_OFF_CURVE", Verdict::signature_off_curve)
      .value("SIGNATURE_OUTSIDE_SUBGROUP", Verdict::signature_outside_subgroup)
      .value("WRONG_LENGTH", Verdict::wrong_length)
      .value("POINT_OUTSIDE_FIELD", Verdict::point_outside_field)
      .value("POINT_OFF_CURVE", Verdict::point_off_curve)
      .value("POINT_OUTSIDE_SUBGROUP", Verdict::point_outside_subgroup)
      .value("MISMATCH", Verdict::mismatch)
      .value("PROOF_MISSING", Verdict::proof_missing)
      .value("PROOF_INVALID", Verdict::proof_invalid);
}

}  // namespace pairbatch::python
