#pragma once

#include <string>

#include <pairbatch/verifier.hpp>

namespace pairbatch::cli {

// Loads a file of {"pk": ..., "proof": ...}, and warns of invalid keys and proofs. A line that
// holds no key throws std::runtime_error, since the index of every later key would be in doubt.
void load_key_table(const std::string& path, const Suite& suite, Verifier& verifier);

}  // namespace pairbatch::cli
