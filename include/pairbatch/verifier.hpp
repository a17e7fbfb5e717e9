#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <pairbatch/context.hpp>
#include <pairbatch/priority.hpp>
#include <pairbatch/suite.hpp>
#include <pairbatch/verdict.hpp>

namespace pairbatch {

// A verdict for each key, and the index that the first was given.
struct LoadedKeys : std::vector<Verdict> {
  std::size_t first_index = 0;
};

// A verdict for each claim, and the compressed sum of the valid ones' signatures.
struct Aggregated {
  std::vector<Verdict> verdicts;
  Bytes signature;  // empty if none is valid
};

// Verifies batches of claims on a context's devices. Threads may share it, and their claims then
// share batches. The context must outlive it. Every member function may throw Error; an invalid
// claim is a verdict, never an Error.
class Verifier {
 public:
  static constexpr std::size_t most_loaded_keys = std::size_t{1} << 22;

  // Valid keys that come as bytes are remembered, up to `cached_keys` of them.
  Verifier(Context& context, const Suite& suite, std::size_t cached_keys = 65536);
  Verifier(Verifier&& other) noexcept;
  Verifier& operator=(Verifier&& other) noexcept;
  ~Verifier();

  // A verdict for each claim, the same as it would get alone.
  std::vector<Verdict> verify(std::span<const Claim> claims,
                              Priority priority = Priority::ordinary);

  // The same from flat arrays, which cost the host least.
  std::vector<Verdict> verify_arrays(const ClaimArrays& claims,
                                     Priority priority = Priority::ordinary);

  // The same for single claims, as Context::pair_on_card is to Context::pair. It writes a byte for
  // each claim, which is 255 if the call fails midway. Only the messages and indices visit the
  // host, and under aug the keys.
  void verify_on_card(std::string_view device, const ClaimArrays& claims, void* verdicts);

  // As the first two, in the way that Context::submit is to Context::pair.
  [[nodiscard]] std::optional<Ticket> submit(std::vector<Claim> claims,
                                             const SubmitOptions& options = {});
  [[nodiscard]] std::optional<Ticket> submit_arrays(const ClaimArrays& claims,
                                                    const SubmitOptions& options = {});

  // As the first two, and each signature is decoded only once.
  Aggregated verify_and_aggregate(std::span<const Claim> claims,
                                  Priority priority = Priority::ordinary);
  Aggregated verify_and_aggregate_arrays(const ClaimArrays& claims,
                                         Priority priority = Priority::ordinary);

  std::vector<Point> decode_keys(std::span<const Bytes> keys,
                                 Priority priority = Priority::ordinary);
  std::vector<Point> decode_signatures(std::span<const Bytes> signatures,
                                       Priority priority = Priority::ordinary);

  // The compressed sum of one or more signatures, each of which must be valid as a point.
  Bytes aggregate(std::span<const Point> signatures);

  // Validates keys in the background, waits for that, and keeps them under the next indices, from
  // 0. A bad key takes its index too, and gives its verdict to every claim that names it. All are
  // loaded or none, and none if the first would not get the `expected_index`.
  //
  // `proofs` has none, or a proof of possession for each key, where an empty one is absent. A key
  // whose proof fails is a bad key.
  LoadedKeys load_keys(std::span<const Bytes> keys, std::span<const Bytes> proofs = {},
                       std::optional<std::size_t> expected_index = {});

  // Writes the loaded keys to a new file, as `pairbatch keys` does.
  void save_keys(const std::string& path) const;

  // Maps such a file, before any key is loaded. Keys that anyone appends to it later can be named
  // at once. load_keys() then appends to it too, and fails unless `may_append`.
  void open_keys(const std::string& path, bool may_append = false);

  [[nodiscard]] std::size_t key_count() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace pairbatch
