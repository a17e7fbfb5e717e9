// The functions of pairbatch.h on groups and fixed arguments.

#include "host/c/answers.hpp"

using namespace pairbatch;
using namespace pairbatch::c;

namespace {

Group& group_of(pairbatch_group* handle) { return required(handle, "group")->group; }

void fill_both(pairbatch_buffer results, pairbatch_buffer statuses, const Elements& found) {
  fill(results, found.bytes, "results");
  fill(statuses,
       {reinterpret_cast<const std::uint8_t*>(found.statuses.data()), found.statuses.size()},
       "statuses");
}

}  // namespace

pairbatch_code pairbatch_group_new(pairbatch_context* context, const char* curve, const char* name,
                                   pairbatch_group** group, pairbatch_error* error) {
  return made(group, error, [&] {
    Group opened(context_of(context), required(curve, "curve"), required(name, "name"));
    return pairbatch_group{context->shared, std::move(opened)};
  });
}

void pairbatch_group_free(pairbatch_group* group) { delete group; }

pairbatch_code pairbatch_describe_group(const pairbatch_group* group, pairbatch_group_info* info,
                                        pairbatch_error* error) {
  return guarded(error, [&] {
    const GroupInfo& found = required(group, "group")->group.info();
    give<pairbatch_group_info>(
        {0, kept(found.order), kept(found.r), kept(found.generator), found.coordinates,
         found.element_bytes, found.scalar_bytes, found.compressed_bytes},
        info);
  });
}

pairbatch_code pairbatch_add(pairbatch_group* group, pairbatch_bytes p, pairbatch_bytes q,
                             pairbatch_buffer results, pairbatch_buffer statuses,
                             pairbatch_error* error) {
  return guarded(error, [&] {
    fill_both(results, statuses, group_of(group).add(view_of(p, "p"), view_of(q, "q")));
  });
}

pairbatch_code pairbatch_sum(pairbatch_group* group, pairbatch_bytes elements, size_t length,
                             pairbatch_buffer results, pairbatch_buffer statuses,
                             pairbatch_error* error) {
  return guarded(error, [&] {
    fill_both(results, statuses, group_of(group).sum(view_of(elements, "elements"), length));
  });
}

pairbatch_code pairbatch_multiply(pairbatch_group* group, pairbatch_bytes elements,
                                  pairbatch_bytes scalars, pairbatch_buffer results,
                                  pairbatch_buffer statuses, pairbatch_error* error) {
  return guarded(error, [&] {
    fill_both(results, statuses,
              group_of(group).multiply(view_of(elements, "elements"), view_of(scalars, "scalars")));
  });
}

pairbatch_code pairbatch_msm(pairbatch_group* group, pairbatch_bytes elements,
                             pairbatch_bytes scalars, const size_t* lengths, size_t count,
                             uint32_t priority, pairbatch_buffer results, pairbatch_buffer statuses,
                             pairbatch_error* error) {
  return guarded(error, [&] {
    fill_both(results, statuses,
              group_of(group).msm(view_of(elements, "elements"), view_of(scalars, "scalars"),
                                  array_at(lengths, count, "lengths"), priority_from(priority)));
  });
}

pairbatch_code pairbatch_multiply_secret(pairbatch_group* group, pairbatch_bytes elements,
                                         pairbatch_bytes scalars, pairbatch_buffer results,
                                         pairbatch_buffer statuses, pairbatch_error* error) {
  return guarded(error, [&] {
    fill_both(results, statuses,
              group_of(group).multiply_secret(view_of(elements, "elements"),
                                              view_of(scalars, "scalars")));
  });
}

pairbatch_code pairbatch_compress(pairbatch_group* group, pairbatch_bytes elements,
                                  pairbatch_buffer results, pairbatch_buffer statuses,
                                  pairbatch_error* error) {
  return guarded(error, [&] {
    fill_both(results, statuses, group_of(group).compress(view_of(elements, "elements")));
  });
}

pairbatch_code pairbatch_decompress(pairbatch_group* group, pairbatch_bytes compressed,
                                    pairbatch_buffer results, pairbatch_buffer statuses,
                                    pairbatch_error* error) {
  return guarded(error, [&] {
    fill_both(results, statuses, group_of(group).decompress(view_of(compressed, "compressed")));
  });
}

pairbatch_code pairbatch_hash(pairbatch_group* group, pairbatch_strings messages,
                              pairbatch_bytes tag, const char* hash, pairbatch_buffer results,
                              pairbatch_error* error) {
  return guarded(error, [&] {
    fill(results,
         group_of(group)
             .hash(strings_from(messages, "messages"), text_of(tag, "tag"), or_empty(hash))
             .bytes,
         "results");
  });
}

pairbatch_code pairbatch_fixed_pairing_new(pairbatch_context* context, const char* curve,
                                           const char* pairing, const char* side,
                                           pairbatch_bytes element, pairbatch_fixed_pairing** fixed,
                                           pairbatch_error* error) {
  return made(fixed, error, [&] {
    FixedPairing prepared(context_of(context), required(curve, "curve"), or_empty(pairing),
                          required(side, "side"), view_of(element, "element"));
    return pairbatch_fixed_pairing{context->shared, std::move(prepared)};
  });
}

void pairbatch_fixed_pairing_free(pairbatch_fixed_pairing* fixed) { delete fixed; }

pairbatch_code pairbatch_pair_fixed(pairbatch_fixed_pairing* fixed, pairbatch_bytes elements,
                                    pairbatch_buffer results, pairbatch_error* error) {
  return guarded(error, [&] {
    fill(results, required(fixed, "fixed")->fixed.pair(view_of(elements, "elements")), "results");
  });
}
