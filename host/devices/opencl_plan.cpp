#include "host/devices/opencl_plan.hpp"

#include <fmt/format.h>

#include "kernels/gfp/engine_source.hpp"
#include "kernels/gfpm/engine_source.hpp"
#include "kernels/sliced/engine_source.hpp"

namespace pairbatch::opencl {

Plan Plan::of(const Field& field, const program::Program& program, const std::string& variant,
              const OpenClTarget& target) {
  if (variant == "montgomery") {
    return {montgomery_source(field, gfp::Layout::narrow(field)), gfp::opencl_shape(field)};
  }
  if (variant == "digitwise") return {gfpm::digitwise_source(field), gfpm::opencl_shape(field)};
  if (variant == "bitsliced") {
    // The word matches the hardware's vector, since drivers do not vectorise across work-items.
    const std::size_t bytes = target.vector_ints >= 16 ? 64 : target.vector_ints >= 8 ? 32 : 16;
    return {fmt::format("#define PB_VECTOR_BYTES {}\n{}", bytes, sliced::bitsliced_source(field)),
            sliced::bitsliced_shape(field, bytes)};
  }
  const bool fits = sliced::cooperative_shape(field, true).local_bytes(program.main().registers) <=
                    target.local_memory_bytes;
  return {sliced::cooperative_source(field, fits), sliced::cooperative_shape(field, fits)};
}

std::vector<std::string> variants_on(bool is_gpu) {
  if (is_gpu) return {"cooperative", "montgomery", "digitwise"};
  return {"bitsliced", "cooperative", "montgomery", "digitwise"};
}

}  // namespace pairbatch::opencl
