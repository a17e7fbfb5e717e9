#pragma once

#include <cstdint>

#include "kernels/program/program.hpp"

namespace pairbatch::program {

// A program in the form of table_format.h, for table_runner.h.
using Table = Storage<std::uint32_t>;

Table encode(const Program& program);

// Identifies a program, so that a device can find the kernel printed from it. Never 0.
std::uint64_t fingerprint(const Table& table);

}  // namespace pairbatch::program
