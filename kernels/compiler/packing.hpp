// Lays a program out for several threads, or the lanes of a vector, that share one record. No
// formula changes.
#pragma once

#include <array>
#include <span>

#include "kernels/compiler/program.hpp"

namespace pairbatch::program {

inline constexpr std::array<std::uint32_t, 5> packing_widths = {2, 3, 4, 6, 8};

// The same computation, ordered so that independent instructions stand together, with registers
// that let them run at once. It may still be run one instruction after another. For lanes, each
// routine gains a last register that no instruction uses, where a step's shorter sums can find a 0.
Program pack(const Program& program, std::uint32_t width, Sharers sharers = Sharers::threads);

// Whether it only multiplies its one argument, as a root or an inverse in GF(p) does.
bool is_power(const Routine& routine);

// How many of these, from the first, make one step: at most `width`, of which none touches a
// register that another writes. A loop's start or end, or a call, is a step alone.
std::size_t step_size(std::span<const Instruction> instructions, std::uint32_t width);

// The time of one record, if each step takes as long as its slowest instruction. A product with its
// reduction is about 25, and in a power that times `share_in_powers`.
double latency_of(const Program& program, double share_in_powers = 1);

}  // namespace pairbatch::program
