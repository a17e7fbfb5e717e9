#pragma once

#include <pairbatch/suite.hpp>

namespace pairbatch {

// As Loan, for claims in arrays. Throws Error if they do not fit together.
struct LentArrays {
  LentArrays(const ClaimArrays& given, bool must_copy);

  ClaimArrays arrays;
  std::vector<Bytes> copies;
};

}  // namespace pairbatch
