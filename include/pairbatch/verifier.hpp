#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <vector>

#include <pairbatch/context.hpp>
#include <pairbatch/suite.hpp>
#include <pairbatch/verdict.hpp>

namespace pairbatch {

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

  // Validates keys, and keeps them under the next indices, from 0. A bad key takes its index too,
  // and gives its verdict to every claim that names it. Calls that overlap take their indices in
  // any order, so load from one thread.
  //
  // `proofs` has none, or a proof of possession for each key, where an empty one is absent. A key
  // whose proof fails is a bad key.
  std::vector<Verdict> load_keys(std::span<const Bytes> keys, std::span<const Bytes> proofs = {});

  // A verdict for each claim, the same as it would get alone.
  std::vector<Verdict> verify(std::span<const Claim> claims);

  // The same from flat arrays, which cost the host least.
  std::vector<Verdict> verify_arrays(const ClaimArrays& claims);

  // The same, as Context::pair_on_card is to Context::pair. It writes a byte for each claim, which
  // is 255 if the call fails midway. Only the messages and indices visit the host, and under aug
  // the keys.
  void verify_on_card(std::string_view device, const ClaimArrays& claims, void* verdicts);

  // As verify(), in the way that Context::submit is to Context::pair.
  [[nodiscard]] std::optional<Ticket> submit(std::vector<Claim> claims,
                                             const SubmitOptions& options = {});

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace pairbatch
