#pragma once

#include "host/protocols/rules.hpp"
#include "host/runtime/device_engine.hpp"

namespace pairbatch::signature {

// Makes compressed keys and signatures from big-endian secrets, on the calling thread. It leaves no
// copy of a secret behind, and no partial result.
class Signing {
 public:
  explicit Signing(const Suite& suite, const std::string& variant = {});

  [[nodiscard]] const Rules& rules() const { return rules_; }
  [[nodiscard]] std::vector<Bytes> public_keys(std::span<const View> secrets) const;

  // Each secret signs its own bytes, which are hashed as they are. One may serve for all.
  [[nodiscard]] std::vector<Bytes> sign(std::span<const View> secrets, Tag tag,
                                        std::span<const Bytes> hashed) const;

  [[nodiscard]] Bytes aggregate(std::span<const Bytes> compressed) const;

 private:
  Rules rules_;
  std::shared_ptr<DeviceEngine> engine_;
};

}  // namespace pairbatch::signature
