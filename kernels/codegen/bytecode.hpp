#pragma once

#include <cstdint>

#include "kernels/compiler/program.hpp"

namespace pairbatch::program {

// A program in the form of bytecode_format.h, for interpreter.h.
using Bytecode = Storage<std::uint32_t>;

Bytecode encode(const Program& program);

// Identifies a program, so that a device can find the kernel printed from it. Never 0.
std::uint64_t fingerprint(const Bytecode& bytecode);

}  // namespace pairbatch::program
