// The functions of pairbatch.h that need no handle.

#include "host/c/answers.hpp"

using namespace pairbatch;
using namespace pairbatch::c;

namespace {

pairbatch_curve_info in_c(const CurveInfo& info) {
  return {0,
          kept(info.name),
          kept(info.equation),
          kept(info.field),
          kept(info.pairings),
          kept(info.security),
          kept(info.security_note),
          kept(info.shapes),
          info.genus,
          info.embedding_degree,
          info.coordinate_bytes,
          info.record_bytes,
          info.result_bytes,
          info.p_coordinates,
          info.q_coordinates};
}

OpenClTarget target_from(const pairbatch_opencl_target* given) {
  const pairbatch_opencl_target known = in_this_version(given);
  OpenClTarget target = {.is_gpu = known.is_cpu == 0, .engine = or_empty(known.engine)};
  if (known.local_memory_bytes > 0) target.local_memory_bytes = known.local_memory_bytes;
  if (known.vector_ints > 0) target.vector_ints = known.vector_ints;
  if (known.wave_threads > 0) target.wave_threads = known.wave_threads;
  return target;
}

}  // namespace

const char* pairbatch_version() {
  // This view and the next three are of string literals, and so end in a zero.
  return version().data();
}

const char* pairbatch_name_of_verdict(uint8_t verdict) {
  return verdict == PAIRBATCH_NO_VERDICT ? "no_verdict" : name_of(Verdict{verdict}).data();
}

const char* pairbatch_describe_verdict(uint8_t verdict) {
  if (verdict == PAIRBATCH_NO_VERDICT) return "the call failed, so there is no verdict";
  return describe(Verdict{verdict}).data();
}

const char* pairbatch_describe_status(uint8_t status) { return describe(Status{status}).data(); }

pairbatch_code pairbatch_list_curves(pairbatch_curve_info* curves, size_t* count,
                                     pairbatch_error* error) {
  return guarded(error, [&] {
    std::vector<pairbatch_curve_info> all;
    std::ranges::transform(pairbatch::curves(), std::back_inserter(all), in_c);
    give_all(all, curves, count);
  });
}

pairbatch_code pairbatch_describe_curve(const char* curve, pairbatch_curve_info* info,
                                        pairbatch_error* error) {
  return guarded(error, [&] { give(in_c(pairbatch::curve(required(curve, "curve"))), info); });
}

pairbatch_code pairbatch_list_algorithms(const char* curve, const char* pairing,
                                         const char** algorithms, pairbatch_error* error) {
  return guarded(error, [&] {
    const CurveInfo info = pairbatch::curve(required(curve, "curve"));
    const auto found = info.algorithms.find(
        pairing == nullptr && !info.pairings.empty() ? info.pairings.front() : or_empty(pairing));
    require(found != info.algorithms.end(), "{} has no such pairing", info.name);
    *required(algorithms, "algorithms") = kept(found->second);
  });
}

pairbatch_code pairbatch_add_curve(const char* description, const char** name,
                                   pairbatch_error* error) {
  return guarded(error, [&] {
    *required(name, "name") = kept(add_curve(required(description, "description")).name);
  });
}

pairbatch_code pairbatch_curve_widths(const char* curve, size_t* record_bytes, size_t* result_bytes,
                                      pairbatch_error* error) {
  return guarded(error, [&] {
    const CurveInfo info = pairbatch::curve(required(curve, "curve"));
    *required(record_bytes, "record_bytes") = info.record_bytes;
    *required(result_bytes, "result_bytes") = info.result_bytes;
  });
}

pairbatch_code pairbatch_list_devices(pairbatch_device_info* devices, size_t* count,
                                      pairbatch_error* error) {
  return guarded(error, [&] {
    std::vector<pairbatch_device_info> all;
    for (const DeviceInfo& each : pairbatch::devices()) {
      all.push_back({0, kept(each.name), kept(each.description), kept(each.reason),
                     kept(each.engines), kept(each.variants), each.available, each.is_gpu});
    }
    give_all(all, devices, count);
  });
}

pairbatch_code pairbatch_sample(const char* curve, uint64_t seed, uint8_t* records,
                                size_t records_size, pairbatch_error* error) {
  return pairbatch_sample_shape(curve, "dd", seed, {records, records_size}, error);
}

pairbatch_code pairbatch_sample_shape(const char* curve, const char* shape, uint64_t seed,
                                      pairbatch_buffer records, pairbatch_error* error) {
  return guarded(error, [&] {
    const std::size_t width = pairbatch::curve(required(curve, "curve")).record_bytes;
    require(records.size % width == 0, "records_size is not a multiple of {}", width);
    fill(records, Sampler(curve, seed, required(shape, "shape")).next(records.size / width),
         "records");
  });
}

pairbatch_code pairbatch_opencl_kernel(const char* curve, const char* pairing, const char* shape,
                                       const pairbatch_opencl_target* target,
                                       pairbatch_kernel_source* kernel, pairbatch_error* error) {
  return guarded(error, [&] {
    const KernelSource found = opencl_kernel(required(curve, "curve"), or_empty(pairing),
                                             target_from(target), or_empty(shape));
    give<pairbatch_kernel_source>(
        {0, kept(found.engine), kept(found.source), kept(found.build_options), kept(found.entry),
         kept(found.constants), found.group_records, found.group_threads,
         found.group_workspace_bytes, found.local_bytes, kept(found.known_records),
         kept(found.known_results)},
        kernel);
  });
}

pairbatch_code pairbatch_suite_with_tags(const pairbatch_suite* suite, pairbatch_suite* filled,
                                         pairbatch_error* error) {
  return guarded(error, [&] {
    const Suite whole = with_tags(suite_from(suite));
    give<pairbatch_suite>(
        {0, kept(whole.curve), kept(whole.scheme), kept(whole.keys_in),
         kept(copy_of(bytes_of(whole.tag))), kept(copy_of(bytes_of(whole.proof_tag))),
         whole.allow_insecure, kept(whole.hash)},
        filled);
  });
}

pairbatch_code pairbatch_suite_widths(const pairbatch_suite* suite, pairbatch_widths* widths,
                                      pairbatch_error* error) {
  return guarded(error, [&] {
    const Widths found = widths_of(suite_from(suite));
    give<pairbatch_widths>({0, found.key, found.signature, found.key_point, found.signature_point},
                           widths);
  });
}

pairbatch_code pairbatch_sample_claims(const pairbatch_suite* suite, uint64_t seed, size_t count,
                                       size_t distinct_messages, pairbatch_buffer keys,
                                       pairbatch_buffer messages, pairbatch_buffer signatures,
                                       pairbatch_error* error) {
  return guarded(error, [&] {
    Bytes all_keys;
    Bytes all_messages;
    Bytes all_signatures;
    for (const Claim& claim :
         ClaimSampler(suite_from(suite), seed, distinct_messages).next(count)) {
      append(all_keys, std::get<Bytes>(claim.keys.front()));
      append(all_messages, claim.messages.front());
      append(all_signatures, claim.signature);
    }
    fill(keys, all_keys, "keys");
    fill(messages, all_messages, "messages");
    fill(signatures, all_signatures, "signatures");
  });
}
