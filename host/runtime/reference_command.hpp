// How pairbatch-reference is started. reference/main.cpp describes its arguments.
#pragma once

#include "host/support/child_process.hpp"
#include "kernels/curves/curves.hpp"

namespace pairbatch {

// The program's path. Throws Error if it is absent.
std::string locate_reference();

// The program, these words, and then those that describe the curve.
Command reference_command(std::vector<std::string> words, const pairing::Curve& curve);

}  // namespace pairbatch
