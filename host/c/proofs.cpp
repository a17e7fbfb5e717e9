// The functions of pairbatch.h on Groth16 proofs and KZG openings.

#include "host/c/answers.hpp"

using namespace pairbatch;
using namespace pairbatch::c;

namespace pairbatch::c {
namespace {

template <class Record>
void take_member(std::vector<Record>& records, Bytes Record::*member, pairbatch_strings strings,
                 const char* name) {
  require(strings.count == records.size(), "{} must have a string for each of the {} records", name,
          records.size());
  for (std::size_t i = 0; Bytes & each : strings_from(strings, name))
    records[i++].*member = std::move(each);
}

}  // namespace

std::vector<Groth16Proof> proofs_from(pairbatch_strings proofs, pairbatch_strings inputs) {
  std::vector<Groth16Proof> records(proofs.count);
  take_member(records, &Groth16Proof::proof, proofs, "proofs");
  take_member(records, &Groth16Proof::inputs, inputs, "inputs");
  return records;
}

std::vector<KzgOpenings> openings_from(const pairbatch_kzg_arrays& records) {
  std::vector<KzgOpenings> all;
  for (const std::uint8_t kind : array_at(records.kinds, records.commitments.count, "kinds")) {
    require(kind <= PAIRBATCH_KZG_CELLS, "{} is not a kind of opening", kind);
    all.push_back({KzgOpenings::Kind{kind}});
  }
  take_member(all, &KzgOpenings::commitments, records.commitments, "commitments");
  take_member(all, &KzgOpenings::proofs, records.proofs, "proofs");
  take_member(all, &KzgOpenings::places, records.places, "places");
  take_member(all, &KzgOpenings::values, records.values, "values");
  return all;
}

}  // namespace pairbatch::c

pairbatch_code pairbatch_groth16_new(pairbatch_context* context, pairbatch_bytes key,
                                     const char* encoding, uint32_t allow_insecure,
                                     pairbatch_groth16** verifier, pairbatch_error* error) {
  return made(verifier, error, [&] {
    Groth16Verifier opened(context_of(context), view_of(key, "key"), or_empty(encoding),
                           allow_insecure != 0);
    return pairbatch_groth16{context->shared, std::move(opened)};
  });
}

void pairbatch_groth16_free(pairbatch_groth16* verifier) { delete verifier; }

pairbatch_code pairbatch_describe_groth16(const pairbatch_groth16* verifier, const char** curve,
                                          size_t* input_count, pairbatch_error* error) {
  return guarded(error, [&] {
    *required(curve, "curve") = kept(required(verifier, "verifier")->verifier.curve());
    *required(input_count, "input_count") = verifier->verifier.input_count();
  });
}

pairbatch_code pairbatch_verify_groth16(pairbatch_groth16* verifier, pairbatch_strings proofs,
                                        pairbatch_strings inputs, uint32_t priority,
                                        uint8_t* verdicts, pairbatch_error* error) {
  return judged(verdicts, proofs.count, error, [&] {
    return required(verifier, "verifier")
        ->verifier.verify(proofs_from(proofs, inputs), priority_from(priority));
  });
}

pairbatch_code pairbatch_kzg_new(pairbatch_context* context, pairbatch_kzg** verifier,
                                 pairbatch_error* error) {
  return made(verifier, error, [&] {
    KzgVerifier opened(context_of(context));
    return pairbatch_kzg{context->shared, std::move(opened)};
  });
}

pairbatch_code pairbatch_kzg_with_setup(pairbatch_context* context, pairbatch_bytes setup,
                                        pairbatch_kzg** verifier, pairbatch_error* error) {
  return made(verifier, error, [&] {
    KzgVerifier opened(context_of(context), view_of(setup, "setup"));
    return pairbatch_kzg{context->shared, std::move(opened)};
  });
}

void pairbatch_kzg_free(pairbatch_kzg* verifier) { delete verifier; }

pairbatch_code pairbatch_verify_kzg(pairbatch_kzg* verifier, pairbatch_kzg_arrays records,
                                    uint32_t priority, uint8_t* verdicts, pairbatch_error* error) {
  return judged(verdicts, records.commitments.count, error, [&] {
    return required(verifier, "verifier")
        ->verifier.verify(openings_from(records), priority_from(priority));
  });
}
