#pragma once

#include "kernels/pairing/curves.hpp"
#include "kernels/program/program.hpp"

namespace pairbatch::pairing::prime {

// As pairing/programs.hpp describes. Each lane also tests that both points have order r.
program::Program pairing_program(const Curve& curve, Pairing pairing);

}  // namespace pairbatch::pairing::prime
