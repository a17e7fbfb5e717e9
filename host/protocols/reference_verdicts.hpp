// The reference's workers for the plans that give verdicts. They take the same items.
#pragma once

#include "host/protocols/key_table.hpp"
#include "host/protocols/rules.hpp"

namespace pairbatch::signature {

std::unique_ptr<Worker> verification_on_reference(const Rules& rules,
                                                  std::shared_ptr<const KeyTable> table,
                                                  std::size_t threads);

// It leaves each element blank, as it is always given a key's bytes.
std::unique_ptr<Worker> key_validation_on_reference(const Rules& rules, std::size_t threads);

std::unique_ptr<Worker> pairing_check_on_reference(const pairing::Curve& curve,
                                                   std::size_t threads);

}  // namespace pairbatch::signature
