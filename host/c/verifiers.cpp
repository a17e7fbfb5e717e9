// The functions of pairbatch.h on a verifier.

#include "host/c/answers.hpp"

using namespace pairbatch;
using namespace pairbatch::c;

namespace {

template <class... Cache>
pairbatch_verifier verifier_for(pairbatch_context* context, const pairbatch_suite* given,
                                Cache... cached_keys) {
  const Suite suite = suite_from(given);
  Verifier verifier(context_of(context), suite, cached_keys...);
  return {context->shared, std::move(verifier), widths_of(suite)};
}

std::vector<Verdict> give_points(const std::vector<Point>& points, pairbatch_buffer to) {
  Bytes rows;
  std::vector<Verdict> verdicts;
  for (const Point& point : points) {
    append(rows, point.opaque);
    verdicts.push_back(point.verdict);
  }
  fill(to, rows, "points");
  return verdicts;
}

}  // namespace

pairbatch_code pairbatch_verifier_new(pairbatch_context* context, const pairbatch_suite* suite,
                                      pairbatch_verifier** verifier, pairbatch_error* error) {
  return made(verifier, error, [&] { return verifier_for(context, suite); });
}

pairbatch_code pairbatch_verifier_new_with_cache(pairbatch_context* context,
                                                 const pairbatch_suite* suite, size_t cached_keys,
                                                 pairbatch_verifier** verifier,
                                                 pairbatch_error* error) {
  return made(verifier, error, [&] { return verifier_for(context, suite, cached_keys); });
}

void pairbatch_verifier_free(pairbatch_verifier* verifier) { delete verifier; }

pairbatch_code pairbatch_verify(pairbatch_verifier* verifier, const pairbatch_claim* claims,
                                size_t count, uint8_t* verdicts, pairbatch_error* error) {
  return judged(verdicts, count, error,
                [&] { return verifier_of(verifier).verify(claims_from(claims, count)); });
}

pairbatch_code pairbatch_verify_arrays(pairbatch_verifier* verifier,
                                       const pairbatch_claim_arrays* claims, size_t count,
                                       uint8_t* verdicts, pairbatch_error* error) {
  return judged(verdicts, count, error, [&] {
    const auto [arrays, priority] = arrays_from(claims, count);
    return verifier_of(verifier).verify_arrays(arrays, priority);
  });
}

pairbatch_code pairbatch_verify_on_card(pairbatch_verifier* verifier, const char* device,
                                        const pairbatch_claim_arrays* claims, size_t count,
                                        void* verdicts, pairbatch_error* error) {
  return guarded(error, [&] {
    verifier_of(verifier).verify_on_card(required(device, "device"),
                                         arrays_from(claims, count).claims, verdicts);
  });
}

pairbatch_code pairbatch_verify_and_aggregate(pairbatch_verifier* verifier,
                                              const pairbatch_claim_arrays* claims, size_t count,
                                              uint8_t* verdicts, pairbatch_buffer signature,
                                              pairbatch_error* error) {
  return judged(verdicts, count, error, [&] {
    const auto [arrays, priority] = arrays_from(claims, count);
    Aggregated found = verifier_of(verifier).verify_and_aggregate_arrays(arrays, priority);
    if (!found.signature.empty()) fill(signature, found.signature, "signature");
    return std::move(found.verdicts);
  });
}

pairbatch_code pairbatch_decode_keys(pairbatch_verifier* verifier, pairbatch_strings keys,
                                     uint32_t priority, pairbatch_buffer points, uint8_t* verdicts,
                                     pairbatch_error* error) {
  return judged(verdicts, keys.count, error, [&] {
    return give_points(
        verifier_of(verifier).decode_keys(strings_from(keys, "keys"), priority_from(priority)),
        points);
  });
}

pairbatch_code pairbatch_decode_signatures(pairbatch_verifier* verifier,
                                           pairbatch_strings signatures, uint32_t priority,
                                           pairbatch_buffer points, uint8_t* verdicts,
                                           pairbatch_error* error) {
  return judged(verdicts, signatures.count, error, [&] {
    return give_points(verifier_of(verifier).decode_signatures(
                           strings_from(signatures, "signatures"), priority_from(priority)),
                       points);
  });
}

pairbatch_code pairbatch_aggregate(pairbatch_verifier* verifier, pairbatch_bytes points,
                                   pairbatch_buffer signature, pairbatch_error* error) {
  return guarded(error, [&] {
    const std::size_t width = required(verifier, "verifier")->widths.signature_point;
    require(points.size % width == 0, "a decoded signature has {} bytes", width);
    std::vector<Point> all;
    for (View rest = view_of(points, "points"); !rest.empty(); rest = rest.subspan(width))
      all.push_back({copy_of(rest.first(width))});
    fill(signature, verifier->verifier.aggregate(all), "signature");
  });
}

pairbatch_code pairbatch_load_keys(pairbatch_verifier* verifier, const pairbatch_bytes* keys,
                                   size_t count, uint8_t* verdicts, pairbatch_error* error) {
  return judged(verdicts, count, error, [&] {
    return verifier_of(verifier).load_keys(strings_from(keys, count, "a key"));
  });
}

pairbatch_code pairbatch_load_keys_with_proofs(pairbatch_verifier* verifier,
                                               const pairbatch_bytes* keys,
                                               const pairbatch_bytes* proofs, size_t count,
                                               uint8_t* verdicts, pairbatch_error* error) {
  return judged(verdicts, count, error, [&] {
    return verifier_of(verifier).load_keys(strings_from(keys, count, "a key"),
                                           strings_from(proofs, count, "a proof"));
  });
}

pairbatch_code pairbatch_load_key_arrays(pairbatch_verifier* verifier, pairbatch_strings keys,
                                         pairbatch_strings proofs, const size_t* expected_index,
                                         size_t* first_index, uint8_t* verdicts,
                                         pairbatch_error* error) {
  return judged(verdicts, keys.count, error, [&] {
    LoadedKeys loaded = verifier_of(verifier).load_keys(
        strings_from(keys, "keys"), strings_from(proofs, "proofs"),
        expected_index == nullptr ? std::nullopt : std::optional(*expected_index));
    if (first_index != nullptr) *first_index = loaded.first_index;
    return loaded;
  });
}

pairbatch_code pairbatch_save_keys(pairbatch_verifier* verifier, const char* path,
                                   pairbatch_error* error) {
  return guarded(error, [&] { verifier_of(verifier).save_keys(required(path, "path")); });
}

pairbatch_code pairbatch_open_keys(pairbatch_verifier* verifier, const char* path, int may_append,
                                   pairbatch_error* error) {
  return guarded(error,
                 [&] { verifier_of(verifier).open_keys(required(path, "path"), may_append != 0); });
}

pairbatch_code pairbatch_count_keys(pairbatch_verifier* verifier, size_t* count,
                                    pairbatch_error* error) {
  return guarded(error, [&] { *required(count, "count") = verifier_of(verifier).key_count(); });
}
