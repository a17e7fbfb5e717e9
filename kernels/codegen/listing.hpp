// A program as text for people.
#pragma once

#include <string>

#include "kernels/compiler/program.hpp"

namespace pairbatch::program {

// As in "r3 = r1 * r2 - 2 r4". It shows no constant's value, so a secret program may be listed.
std::string listing_of(const Instruction& instruction);
std::string listing_of(const Program& program);

}  // namespace pairbatch::program
