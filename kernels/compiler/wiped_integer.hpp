#pragma once

#include <gmpxx.h>

#include <cstring>

namespace pairbatch::gfp {

// For arithmetic in place on a value that may be secret. Within its size it never moves, and so
// leaves no copy in the heap.
class WipedInteger : public mpz_class {
 public:
  explicit WipedInteger(int most_bits) : limbs_(most_bits / GMP_NUMB_BITS + 3) {
    mpz_limbs_modify(get_mpz_t(), limbs_);
  }
  WipedInteger(const WipedInteger&) = delete;
  WipedInteger& operator=(const WipedInteger&) = delete;
  ~WipedInteger() {
    explicit_bzero(mpz_limbs_write(get_mpz_t(), limbs_),
                   static_cast<std::size_t>(limbs_) * sizeof(mp_limb_t));
  }

 private:
  mp_size_t limbs_;
};

}  // namespace pairbatch::gfp
