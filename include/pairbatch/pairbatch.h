/* The C interface, whose ABI is stable: names, numbers and layouts never change.
 * docs/c-api.md is its guide. Threads may share a context and a verifier. */
#ifndef PAIRBATCH_PAIRBATCH_H
#define PAIRBATCH_PAIRBATCH_H

/* NOLINTBEGIN(modernize-deprecated-headers): this is C. */
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Why a whole call failed. A bad record or an invalid claim is a result, never one of these.
 * Later releases may add more. */
typedef int32_t pairbatch_code;
enum {
  PAIRBATCH_OK = 0,
  PAIRBATCH_INVALID_ARGUMENT = 1,
  PAIRBATCH_DEVICE_UNAVAILABLE = 2,
  PAIRBATCH_DEVICE_FAILED = 3,
  PAIRBATCH_WRONG_RESULT = 4, /* a known answer or the reference disagreed with a device */
  PAIRBATCH_CANCELLED = 5,
  PAIRBATCH_OUT_OF_MEMORY = 100,
  PAIRBATCH_INTERNAL_ERROR = 101
};

/* Each function that can fail writes its code and cause here, unless it is given NULL. */
typedef struct pairbatch_error {
  pairbatch_code code;
  char message[508];
} pairbatch_error;

/* A verdict is one byte, numbered as in verdict.hpp. Accept PAIRBATCH_VALID and nothing else. */
enum {
  PAIRBATCH_VALID = 0,
  PAIRBATCH_MISMATCH = 19,   /* all is well formed, and the equation does not hold */
  PAIRBATCH_NO_VERDICT = 255 /* the call failed */
};

/* These strings live as long as the program. */
const char* pairbatch_version(void);
const char* pairbatch_describe_verdict(uint8_t verdict);
const char* pairbatch_describe_status(uint8_t status);

typedef struct pairbatch_bytes {
  const uint8_t* data; /* may be NULL if size is 0 */
  size_t size;
} pairbatch_bytes;

/* The widths of one record and one result, in the raw layout of docs/formats.md. */
pairbatch_code pairbatch_curve_widths(const char* curve, size_t* record_bytes, size_t* result_bytes,
                                      pairbatch_error* error);

/* Fills a whole number of records from a seed, for tests and benchmarks. */
pairbatch_code pairbatch_sample(const char* curve, uint64_t seed, uint8_t* records,
                                size_t records_size, pairbatch_error* error);

/* Structs that start with struct_size may gain members at their end. Zero one, set struct_size to
 * its sizeof, and then set what you need: zero and NULL mean the default. */
typedef struct pairbatch_options {
  size_t struct_size;
  const char* devices; /* such as "cpu" or "cuda:0,cuda:1" */
  const char* engine;
  size_t threads;
  size_t batch;
  double check_rate;
  uint64_t longest_wait_ns;
  /* Told of fallbacks and retired devices, from any thread but one at a time. */
  void (*on_notice)(const char* notice, void* user_data);
  void* user_data;
  const char* algorithm; /* a name from `pairbatch curves` */
  void* opencl_queue;    /* a cl_command_queue of your own, in place of devices */
} pairbatch_options;

typedef struct pairbatch_context pairbatch_context;

/* options may be NULL. */
pairbatch_code pairbatch_context_new(const pairbatch_options* options, pairbatch_context** context,
                                     pairbatch_error* error);
void pairbatch_context_free(pairbatch_context* context);

/* One result for each record, each starting with its status, which is 0 if it was computed.
 * A NULL pairing is the curve's default. The sizes are in bytes. */
pairbatch_code pairbatch_pair(pairbatch_context* context, const char* curve, const char* pairing,
                              const uint8_t* records, size_t records_size, uint8_t* results,
                              size_t results_size, pairbatch_error* error);

/* The same, in the memory of one of the context's cards. On "cuda:N" each array is an address, and
 * on "opencl", which is the device of opencl_queue, it is a cl_mem. */
pairbatch_code pairbatch_pair_on_card(pairbatch_context* context, const char* curve,
                                      const char* pairing, const char* device, const void* records,
                                      void* results, size_t count, pairbatch_error* error);

/* A verdict for each input of EIP-2537 on "bls12-381", or of EIP-197 on "bn254". */
pairbatch_code pairbatch_check(pairbatch_context* context, const char* curve,
                               const pairbatch_bytes* inputs, size_t count, uint8_t* verdicts,
                               pairbatch_error* error);

typedef struct pairbatch_suite {
  size_t struct_size;
  const char* curve;   /* default "bls12-381" */
  const char* scheme;  /* "basic", "aug" or "pop"; by default a standard tag's, or else "pop" */
  const char* keys_in; /* "g1" or "g2"; by default a standard tag's, or else "g1" */
  pairbatch_bytes tag;
  pairbatch_bytes proof_tag;
  size_t allow_insecure; /* not 0, to accept a broken curve */
  const char* hash;      /* "sha-256", to use it even if a tag names another */
} pairbatch_suite;

enum {
  PAIRBATCH_SINGLE = 0,         /* one key and one message */
  PAIRBATCH_AGGREGATE = 1,      /* a message for each key */
  PAIRBATCH_FAST_AGGREGATE = 2, /* one message, for keys whose proofs the caller has verified */
  PAIRBATCH_POSSESSION = 3      /* one key and no message */
};

/* Of keys and key_indices, set one. Either has key_count entries. */
typedef struct pairbatch_claim {
  uint32_t kind;
  const pairbatch_bytes* keys;
  const size_t* key_indices;
  size_t key_count;
  const pairbatch_bytes* messages;
  size_t message_count;
  pairbatch_bytes signature;
} pairbatch_claim;

typedef struct pairbatch_verifier pairbatch_verifier;

/* suite may be NULL. The verifier and the context may be freed in either order. */
pairbatch_code pairbatch_verifier_new(pairbatch_context* context, const pairbatch_suite* suite,
                                      pairbatch_verifier** verifier, pairbatch_error* error);
void pairbatch_verifier_free(pairbatch_verifier* verifier);

/* Validates keys, and keeps them under the next indices, from 0. A bad key takes its index too.
 * Calls that overlap take their indices in any order, so load from one thread. */
pairbatch_code pairbatch_load_keys(pairbatch_verifier* verifier, const pairbatch_bytes* keys,
                                   size_t count, uint8_t* verdicts, pairbatch_error* error);

/* The same, with a proof of possession for each key, where one of size 0 is absent. A key whose
 * proof fails is a bad key. */
pairbatch_code pairbatch_load_keys_with_proofs(pairbatch_verifier* verifier,
                                               const pairbatch_bytes* keys,
                                               const pairbatch_bytes* proofs, size_t count,
                                               uint8_t* verdicts, pairbatch_error* error);

/* A verdict for each claim. Many cost less for each, and calls that overlap share batches. */
pairbatch_code pairbatch_verify(pairbatch_verifier* verifier, const pairbatch_claim* claims,
                                size_t count, uint8_t* verdicts, pairbatch_error* error);

/* Single claims, as the rows of flat arrays. Of keys and key_indices, set one. */
typedef struct pairbatch_claim_arrays {
  size_t struct_size;
  const void* keys;
  size_t key_bytes;
  const void* key_indices; /* of loaded keys, each a uint64_t */
  const void* messages;
  size_t message_bytes;
  const void* signatures;
  size_t signature_bytes;
} pairbatch_claim_arrays;

/* A verdict for each row. */
pairbatch_code pairbatch_verify_arrays(pairbatch_verifier* verifier,
                                       const pairbatch_claim_arrays* claims, size_t count,
                                       uint8_t* verdicts, pairbatch_error* error);

/* The same, with every array on a card, as in pairbatch_pair_on_card. */
pairbatch_code pairbatch_verify_on_card(pairbatch_verifier* verifier, const char* device,
                                        const pairbatch_claim_arrays* claims, size_t count,
                                        void* verdicts, pairbatch_error* error);

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-deprecated-headers) */

#endif
