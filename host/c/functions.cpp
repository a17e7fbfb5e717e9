// The functions of pairbatch.h, on the public C++ API alone.

#include <algorithm>
#include <cstdio>

#include "host/c/arguments.hpp"

struct pairbatch_context {
  std::shared_ptr<pairbatch::Context> shared;
};

struct pairbatch_verifier {
  std::shared_ptr<pairbatch::Context> context;
  pairbatch::Verifier verifier;
};

namespace {

using namespace pairbatch;
using c::array_at;
using c::required;

static_assert(PAIRBATCH_INVALID_ARGUMENT == static_cast<int>(ErrorCode::invalid_argument) &&
              PAIRBATCH_DEVICE_UNAVAILABLE == static_cast<int>(ErrorCode::device_unavailable) &&
              PAIRBATCH_DEVICE_FAILED == static_cast<int>(ErrorCode::device_failed) &&
              PAIRBATCH_WRONG_RESULT == static_cast<int>(ErrorCode::wrong_result) &&
              PAIRBATCH_CANCELLED == static_cast<int>(ErrorCode::cancelled));
static_assert(PAIRBATCH_MISMATCH == static_cast<int>(Verdict::mismatch));
static_assert(PAIRBATCH_AGGREGATE == static_cast<int>(Claim::Kind::aggregate) &&
              PAIRBATCH_FAST_AGGREGATE == static_cast<int>(Claim::Kind::fast_aggregate) &&
              PAIRBATCH_POSSESSION == static_cast<int>(Claim::Kind::possession));

pairbatch_code report(pairbatch_error* error, pairbatch_code code, const char* message) {
  if (error != nullptr) {
    error->code = code;
    std::snprintf(error->message, sizeof(error->message), "%s", message);
  }
  return code;
}

// No exception may cross into C.
template <class Call>
pairbatch_code guarded(pairbatch_error* error, const Call& call) try {
  call();
  return report(error, PAIRBATCH_OK, "");
} catch (const Error& failure) {
  return report(error, static_cast<pairbatch_code>(failure.code()), failure.what());
} catch (const std::bad_alloc&) {
  return report(error, PAIRBATCH_OUT_OF_MEMORY, "out of memory");
} catch (const std::exception& failure) {
  return report(error, PAIRBATCH_INTERNAL_ERROR, failure.what());
}

// A fresh array is often zero, which would read as valid to a caller that missed the failure.
template <class Judge>
pairbatch_code judged(std::uint8_t* verdicts, std::size_t count, pairbatch_error* error,
                      const Judge& judge) {
  return guarded(error, [&] {
    const std::span out = array_at(verdicts, count, "verdicts");
    std::ranges::fill(out, PAIRBATCH_NO_VERDICT);
    std::ranges::transform(judge(), out.begin(),
                           [](Verdict verdict) { return static_cast<std::uint8_t>(verdict); });
  });
}

}  // namespace

// These views are all of string literals, and so end in a zero.
const char* pairbatch_version() { return version().data(); }

const char* pairbatch_describe_verdict(uint8_t verdict) {
  if (verdict == PAIRBATCH_NO_VERDICT) return "the call failed, so there is no verdict";
  return describe(static_cast<Verdict>(verdict)).data();
}

const char* pairbatch_describe_status(uint8_t status) {
  return describe(static_cast<Status>(status)).data();
}

pairbatch_code pairbatch_curve_widths(const char* curve, size_t* record_bytes, size_t* result_bytes,
                                      pairbatch_error* error) {
  return guarded(error, [&] {
    const CurveInfo info = pairbatch::curve(required(curve, "curve"));
    *required(record_bytes, "record_bytes") = info.record_bytes;
    *required(result_bytes, "result_bytes") = info.result_bytes;
  });
}

pairbatch_code pairbatch_sample(const char* curve, uint64_t seed, uint8_t* records,
                                size_t records_size, pairbatch_error* error) {
  return guarded(error, [&] {
    const std::span out = array_at(records, records_size, "records");
    const std::size_t width = pairbatch::curve(required(curve, "curve")).record_bytes;
    if (records_size % width != 0) {
      throw Error(ErrorCode::invalid_argument,
                  "records_size is not a multiple of " + std::to_string(width));
    }
    std::ranges::copy(Sampler(curve, seed).next(records_size / width), out.begin());
  });
}

pairbatch_code pairbatch_context_new(const pairbatch_options* options, pairbatch_context** context,
                                     pairbatch_error* error) {
  return guarded(error, [&] {
    *required(context, "context") = nullptr;
    *context = new pairbatch_context{std::make_shared<Context>(c::options_from(options))};
  });
}

void pairbatch_context_free(pairbatch_context* context) { delete context; }

pairbatch_code pairbatch_pair(pairbatch_context* context, const char* curve, const char* pairing,
                              const uint8_t* records, size_t records_size, uint8_t* results,
                              size_t results_size, pairbatch_error* error) {
  return guarded(error, [&] {
    required(context, "context")
        ->shared->pair(required(curve, "curve"), pairing == nullptr ? "" : pairing,
                       array_at(records, records_size, "records"),
                       array_at(results, results_size, "results"));
  });
}

pairbatch_code pairbatch_pair_on_card(pairbatch_context* context, const char* curve,
                                      const char* pairing, const char* device, const void* records,
                                      void* results, size_t count, pairbatch_error* error) {
  return guarded(error, [&] {
    required(context, "context")
        ->shared->pair_on_card(required(curve, "curve"), pairing == nullptr ? "" : pairing,
                               required(device, "device"), records, results, count);
  });
}

pairbatch_code pairbatch_check(pairbatch_context* context, const char* curve,
                               const pairbatch_bytes* inputs, size_t count, uint8_t* verdicts,
                               pairbatch_error* error) {
  return judged(verdicts, count, error, [&] {
    return required(context, "context")
        ->shared->check(required(curve, "curve"), c::strings_from(inputs, count, "an input"));
  });
}

pairbatch_code pairbatch_verifier_new(pairbatch_context* context, const pairbatch_suite* suite,
                                      pairbatch_verifier** verifier, pairbatch_error* error) {
  return guarded(error, [&] {
    *required(verifier, "verifier") = nullptr;
    const std::shared_ptr<Context>& shared = required(context, "context")->shared;
    *verifier = new pairbatch_verifier{shared, Verifier(*shared, c::suite_from(suite))};
  });
}

void pairbatch_verifier_free(pairbatch_verifier* verifier) { delete verifier; }

pairbatch_code pairbatch_load_keys(pairbatch_verifier* verifier, const pairbatch_bytes* keys,
                                   size_t count, uint8_t* verdicts, pairbatch_error* error) {
  return judged(verdicts, count, error, [&] {
    return required(verifier, "verifier")
        ->verifier.load_keys(c::strings_from(keys, count, "a key"));
  });
}

pairbatch_code pairbatch_load_keys_with_proofs(pairbatch_verifier* verifier,
                                               const pairbatch_bytes* keys,
                                               const pairbatch_bytes* proofs, size_t count,
                                               uint8_t* verdicts, pairbatch_error* error) {
  return judged(verdicts, count, error, [&] {
    return required(verifier, "verifier")
        ->verifier.load_keys(c::strings_from(keys, count, "a key"),
                             c::strings_from(proofs, count, "a proof"));
  });
}

pairbatch_code pairbatch_verify(pairbatch_verifier* verifier, const pairbatch_claim* claims,
                                size_t count, uint8_t* verdicts, pairbatch_error* error) {
  return judged(verdicts, count, error, [&] {
    return required(verifier, "verifier")->verifier.verify(c::claims_from(claims, count));
  });
}

pairbatch_code pairbatch_verify_arrays(pairbatch_verifier* verifier,
                                       const pairbatch_claim_arrays* claims, size_t count,
                                       uint8_t* verdicts, pairbatch_error* error) {
  return judged(verdicts, count, error, [&] {
    return required(verifier, "verifier")->verifier.verify_arrays(c::arrays_from(claims, count));
  });
}

pairbatch_code pairbatch_verify_on_card(pairbatch_verifier* verifier, const char* device,
                                        const pairbatch_claim_arrays* claims, size_t count,
                                        void* verdicts, pairbatch_error* error) {
  return guarded(error, [&] {
    required(verifier, "verifier")
        ->verifier.verify_on_card(required(device, "device"), c::arrays_from(claims, count),
                                  verdicts);
  });
}
