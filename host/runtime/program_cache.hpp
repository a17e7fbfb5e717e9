// Tracing and compiling a program takes many times as long as running it on one record, so programs
// are kept on disk beside the kernels.
#pragma once

#include <functional>
#include <string>

#include "kernels/compiler/program.hpp"
#include "kernels/curves/curves.hpp"

namespace pairbatch {

// The name must tell this program from all the curve's others.
program::Program cached_program(const pairing::Curve& curve, const std::string& name,
                                const std::function<program::Program()>& trace);

program::Program cached_pairing_program(const pairing::Curve& curve, pairing::Method method,
                                        pairing::Shape shape);

// By the curve's default pairing and algorithm.
program::Program cached_pairing_program(const pairing::Curve& curve, pairing::Shape shape = {});

// A hash of all the source that a program can depend on. The build writes this function.
std::string_view source_hash();

}  // namespace pairbatch
