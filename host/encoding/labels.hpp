// The keys by which a record says what it was made for. To ignore one that disagrees with the run
// would be to answer another question than the record asks.
#pragma once

#include <array>
#include <string>
#include <string_view>

#include <pairbatch/suite.hpp>

namespace pairbatch {

// What a run has for each. A run without signatures has only its curve.
struct Labels {
  static constexpr std::array<std::string_view, 4> keys = {"curve", "scheme", "dst", "domain"};

  // The suite has its scheme and tags filled in.
  static Labels of(const Suite& suite) {
    return {suite.curve, suite.scheme, suite.tag, suite.proof_tag};
  }

  [[nodiscard]] bool applies(std::string_view key) const {
    return !(key == "curve" ? curve : scheme).empty();
  }

  // Why a record with this value for a key that applies must fail, or else nothing. A record of a
  // key and its proof may name either tag.
  [[nodiscard]] std::string disagreement(std::string_view key, std::string_view value,
                                         bool is_of_a_key) const;

  std::string curve;
  std::string scheme = {};
  std::string tag = {};
  std::string proof_tag = {};
};

}  // namespace pairbatch
