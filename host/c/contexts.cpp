// The functions of pairbatch.h on a context: pairings, checks and counters.

#include "host/c/answers.hpp"

using namespace pairbatch;
using namespace pairbatch::c;

pairbatch_code pairbatch_context_new(const pairbatch_options* options, pairbatch_context** context,
                                     pairbatch_error* error) {
  return made(context, error,
              [&] { return pairbatch_context{std::make_shared<Context>(options_from(options))}; });
}

void pairbatch_context_free(pairbatch_context* context) { delete context; }

pairbatch_code pairbatch_prepare(pairbatch_context* context, const char* curve, const char* pairing,
                                 pairbatch_placement* placements, size_t* count,
                                 pairbatch_error* error) {
  return guarded(error, [&] {
    std::vector<pairbatch_placement> all;
    for (const Placement& each :
         context_of(context).prepare(required(curve, "curve"), or_empty(pairing))) {
      all.push_back({0, kept(each.device), kept(each.description), kept(each.engine),
                     kept(each.algorithm), each.lanes, each.batch, each.threads});
    }
    if (count != nullptr) give_all(all, placements, count);
  });
}

pairbatch_code pairbatch_pair(pairbatch_context* context, const char* curve, const char* pairing,
                              const uint8_t* records, size_t records_size, uint8_t* results,
                              size_t results_size, pairbatch_error* error) {
  return guarded(error, [&] {
    context_of(context).pair(required(curve, "curve"), or_empty(pairing),
                             array_at(records, records_size, "records"),
                             array_at(results, results_size, "results"));
  });
}

pairbatch_code pairbatch_pair_products(pairbatch_context* context, const char* curve,
                                       const char* pairing, pairbatch_bytes records, size_t length,
                                       pairbatch_buffer results, pairbatch_error* error) {
  return guarded(error, [&] {
    fill(results,
         context_of(context).pair_products(required(curve, "curve"), or_empty(pairing),
                                           view_of(records, "records"), length),
         "results");
  });
}

pairbatch_code pairbatch_pair_on_card(pairbatch_context* context, const char* curve,
                                      const char* pairing, const char* device, const void* records,
                                      void* results, size_t count, pairbatch_error* error) {
  return guarded(error, [&] {
    context_of(context).pair_on_card(required(curve, "curve"), or_empty(pairing),
                                     required(device, "device"), records, results, count);
  });
}

pairbatch_code pairbatch_check(pairbatch_context* context, const char* curve,
                               const pairbatch_bytes* inputs, size_t count, uint8_t* verdicts,
                               pairbatch_error* error) {
  return judged(verdicts, count, error, [&] {
    return context_of(context).check(required(curve, "curve"),
                                     strings_from(inputs, count, "an input"));
  });
}

pairbatch_code pairbatch_check_arrays(pairbatch_context* context, const char* curve,
                                      pairbatch_strings inputs, uint32_t priority,
                                      uint8_t* verdicts, pairbatch_error* error) {
  return judged(verdicts, inputs.count, error, [&] {
    return context_of(context).check(required(curve, "curve"), strings_from(inputs, "inputs"),
                                     priority_from(priority));
  });
}

pairbatch_code pairbatch_read_statistics(pairbatch_context* context,
                                         pairbatch_statistics* statistics, pairbatch_error* error) {
  return guarded(error, [&] {
    const Statistics all = context_of(context).statistics();
    give<pairbatch_statistics>(
        {0, all.records, all.launches, all.checked, all.launched_records, all.launch_capacity,
         all.riders, all.redone, all.refused, all.cancelled, all.total_wait_seconds,
         all.longest_wait_seconds, all.downloads, all.downloaded_bytes, all.uploaded_bytes},
        statistics);
  });
}

pairbatch_code pairbatch_list_device_statistics(pairbatch_context* context,
                                                pairbatch_device_statistics* devices, size_t* count,
                                                pairbatch_error* error) {
  return guarded(error, [&] {
    std::vector<pairbatch_device_statistics> all;
    for (const DeviceStatistics& each : context_of(context).statistics().devices) {
      all.push_back({0, kept(each.device), each.records, each.busy_seconds,
                     kept(each.retired_because), each.is_in_doubt});
    }
    give_all(all, devices, count);
  });
}

pairbatch_code pairbatch_list_stage_statistics(pairbatch_context* context,
                                               pairbatch_stage_statistics* stages, size_t* count,
                                               pairbatch_error* error) {
  return guarded(error, [&] {
    std::vector<pairbatch_stage_statistics> all;
    for (const auto& [name, each] : context_of(context).statistics().stages)
      all.push_back({0, kept(name), each.calls, each.records, each.seconds});
    give_all(all, stages, count);
  });
}
