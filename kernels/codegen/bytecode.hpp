#pragma once

#include <cstdint>

#include "kernels/compiler/program.hpp"
#include "kernels/runtime/bytecode_format.h"

namespace pairbatch::program {

// A program in the form of bytecode_format.h, for interpreter.h.
using Bytecode = Storage<std::uint32_t>;

enum class Seal : std::uint8_t { absent, passed };  // see runtime/seal.h

Bytecode encode(const Program& program, Seal seal = Seal::absent);

// Identifies a program, so that a device can find the kernel generated from it. Never 0.
std::uint64_t fingerprint(const Bytecode& bytecode);

}  // namespace pairbatch::program
