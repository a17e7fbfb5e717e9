#pragma once

#include "host/protocols/arithmetic.hpp"
#include "host/protocols/rules.hpp"

namespace pairbatch::signature {

// Makes compressed keys and signatures from big-endian secrets, on the calling thread.
class Signing {
 public:
  explicit Signing(const Suite& suite);

  [[nodiscard]] const Rules& rules() const { return rules_; }
  [[nodiscard]] std::vector<Bytes> public_keys(std::span<const View> secrets) const;

  // Each secret signs its own bytes, which are hashed as they are.
  [[nodiscard]] std::vector<Bytes> sign(std::span<const View> secrets, std::string_view tag,
                                        std::span<const Bytes> hashed) const;

  [[nodiscard]] Bytes aggregate(std::span<const Bytes> signatures) const;

 private:
  Rules rules_;
  Arithmetic arithmetic_;
};

}  // namespace pairbatch::signature
