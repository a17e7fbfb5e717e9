// The functions of pairbatch.h for requests that do not wait.

#include "host/c/answers.hpp"

using namespace pairbatch;
using namespace pairbatch::c;

namespace {

const Ticket& ticket_of(const pairbatch_ticket* handle) {
  return required(handle, "ticket")->ticket;
}

template <class Submit>
pairbatch_code submitted(const pairbatch_submit_options* given, pairbatch_ticket** handle,
                         pairbatch_error* error, const Submit& submit) {
  return guarded(error, [&] {
    if (handle != nullptr) *handle = nullptr;
    const pairbatch_submit_options known = in_this_version(given);
    SubmitOptions options = {.urgent = known.urgent != 0, .client = known.client};
    if (known.on_done != nullptr) {
      options.on_done = [known](const Ticket& ticket) {
        const pairbatch_ticket lent = {ticket};
        known.on_done(&lent, known.user_data);
      };
    }
    const std::optional<Ticket> ticket = submit(std::move(options));
    if (!ticket) throw QueueFull();
    if (handle != nullptr) *handle = new pairbatch_ticket{*ticket};
  });
}

}  // namespace

pairbatch_code pairbatch_submit_pair(pairbatch_context* context, const char* curve,
                                     const char* pairing, pairbatch_bytes records,
                                     const pairbatch_submit_options* options,
                                     pairbatch_ticket** ticket, pairbatch_error* error) {
  return submitted(options, ticket, error, [&](const SubmitOptions& how) {
    return context_of(context).submit(required(curve, "curve"), or_empty(pairing),
                                      view_of(records, "records"), how);
  });
}

pairbatch_code pairbatch_submit_check(pairbatch_context* context, const char* curve,
                                      pairbatch_strings inputs,
                                      const pairbatch_submit_options* options,
                                      pairbatch_ticket** ticket, pairbatch_error* error) {
  return submitted(options, ticket, error, [&](const SubmitOptions& how) {
    return context_of(context).submit_check(required(curve, "curve"),
                                            strings_from(inputs, "inputs"), how);
  });
}

pairbatch_code pairbatch_submit_msm(pairbatch_group* group, pairbatch_bytes elements,
                                    pairbatch_bytes scalars, const size_t* lengths, size_t count,
                                    const pairbatch_submit_options* options,
                                    pairbatch_ticket** ticket, pairbatch_error* error) {
  return submitted(options, ticket, error, [&](const SubmitOptions& how) {
    return required(group, "group")
        ->group.submit_msm(view_of(elements, "elements"), view_of(scalars, "scalars"),
                           array_at(lengths, count, "lengths"), how);
  });
}

pairbatch_code pairbatch_submit_groth16(pairbatch_groth16* verifier, pairbatch_strings proofs,
                                        pairbatch_strings inputs,
                                        const pairbatch_submit_options* options,
                                        pairbatch_ticket** ticket, pairbatch_error* error) {
  return submitted(options, ticket, error, [&](const SubmitOptions& how) {
    return required(verifier, "verifier")->verifier.submit(proofs_from(proofs, inputs), how);
  });
}

pairbatch_code pairbatch_submit_kzg(pairbatch_kzg* verifier, pairbatch_kzg_arrays records,
                                    const pairbatch_submit_options* options,
                                    pairbatch_ticket** ticket, pairbatch_error* error) {
  return submitted(options, ticket, error, [&](const SubmitOptions& how) {
    return required(verifier, "verifier")->verifier.submit(openings_from(records), how);
  });
}

pairbatch_code pairbatch_submit_verify(pairbatch_verifier* verifier,
                                       const pairbatch_claim_arrays* claims, size_t count,
                                       const pairbatch_submit_options* options,
                                       pairbatch_ticket** ticket, pairbatch_error* error) {
  return submitted(options, ticket, error, [&](SubmitOptions how) {
    const auto [arrays, priority] = arrays_from(claims, count);
    require(priority != Priority::background, "only a call that waits can be in the background");
    how.urgent |= priority == Priority::urgent;
    return verifier_of(verifier).submit_arrays(arrays, how);
  });
}

pairbatch_code pairbatch_flush(pairbatch_context* context, pairbatch_error* error) {
  return guarded(error, [&] { context_of(context).flush(); });
}

pairbatch_code pairbatch_ticket_wait(const pairbatch_ticket* ticket, pairbatch_bytes* results,
                                     pairbatch_error* error) {
  return guarded(error, [&] {
    *required(results, "results") = {};
    const View found = ticket_of(ticket).results();
    *results = {found.data(), found.size()};
  });
}

pairbatch_code pairbatch_ticket_is_done(const pairbatch_ticket* ticket, int* is_done,
                                        pairbatch_error* error) {
  return guarded(error, [&] { *required(is_done, "is_done") = ticket_of(ticket).is_done(); });
}

pairbatch_code pairbatch_ticket_cancel(const pairbatch_ticket* ticket, int* was_in_time,
                                       pairbatch_error* error) {
  return guarded(error, [&] {
    const bool is_cancelled = ticket_of(ticket).cancel();
    if (was_in_time != nullptr) *was_in_time = is_cancelled;
  });
}

void pairbatch_ticket_free(pairbatch_ticket* ticket) { delete ticket; }

pairbatch_code pairbatch_ticket_departure(const pairbatch_ticket* ticket,
                                          pairbatch_departure* departure, pairbatch_error* error) {
  return guarded(error, [&] {
    const Departure found = ticket_of(ticket).departure().value_or(Departure());
    give<pairbatch_departure>({0, found.wait_seconds, found.launch, found.records}, departure);
  });
}
