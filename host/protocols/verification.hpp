#pragma once

#include "host/protocols/arithmetic.hpp"
#include "host/protocols/key_table.hpp"
#include "host/protocols/rules.hpp"

namespace pairbatch::signature {

// Takes claims from bytes to verdicts, under one suite. Threads may share it.
class Verification {
 public:
  // The rules and the table must outlive it.
  Verification(const Rules& rules, KeyTable& table, Runner runner);

  [[nodiscard]] std::vector<KeyHandle> judge_keys(std::span<const View> compressed) const;
  // `forms` says which kinds of claim are allowed. Proofs of possession have pop's, in any suite.
  [[nodiscard]] std::vector<Verdict> verify(std::span<const Claim> claims,
                                            const Rules& forms) const;

 private:
  // A claim in which no fault has been found yet.
  struct Open {
    const Claim* claim;
    Verdict* verdict;
    std::vector<KeyHandle> keys = {};
    View signature = {};
  };

  static void drop_the_failed(std::vector<Open>& open);
  void find_keys(std::vector<Open>& open) const;
  void sum_keys(std::vector<Open>& open) const;
  void solve(const std::vector<Open>& open) const;

  const Rules& rules_;
  KeyTable& table_;
  Arithmetic arithmetic_;
  Rows negative_generator_;  // on the keys' side
};

}  // namespace pairbatch::signature
