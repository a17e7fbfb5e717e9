#include "host/devices/opencl_plan.hpp"

#include <fmt/format.h>

#include "kernels/gfp/engine_source.hpp"
#include "kernels/gfpm/engine_source.hpp"
#include "kernels/program/source_text.hpp"
#include "kernels/sliced/engine_source.hpp"

namespace pairbatch::opencl {

Plan Plan::of(const Field& field, const program::Program& program, const std::string& variant,
              const OpenClTarget& target) {
  const std::string wave = source::define("WAVE_THREADS", target.wave_threads);
  if (variant == "montgomery") {
    return {wave + montgomery_source(field, gfp::Layout::narrow(field)),
            gfp::opencl_shape(field, target.wave_threads)};
  }
  if (variant == "digitwise") {
    return {wave + gfpm::digitwise_source(field), gfpm::opencl_shape(field, target.wave_threads)};
  }
  if (variant == "bitsliced") {
    // The word matches the hardware's vector, since drivers do not vectorise across work-items.
    const std::size_t bytes = target.vector_ints >= 16 ? 64 : target.vector_ints >= 8 ? 32 : 16;
    return {fmt::format("#define PB_VECTOR_BYTES {}\n{}", bytes, sliced::bitsliced_source(field)),
            sliced::bitsliced_shape(field, bytes)};
  }
  // A GPU's compute unit idles unless several groups share it.
  const std::size_t least_groups = target.is_gpu ? 4 : 1;
  const std::size_t local_bytes =
      sliced::cooperative_shape(field, true).local_bytes(program.main().registers);
  const bool fits = least_groups * local_bytes <= target.local_memory_bytes;
  return {sliced::cooperative_source(field, fits), sliced::cooperative_shape(field, fits)};
}

void size_launches(Kernel& kernel, double work, const GpuSize& gpu) {
  constexpr double longest_seconds = 0.5;  // drivers reset a GPU after 2 or more
  constexpr double work_in_a_clock = 24;   // of one lane, from the code that Intel's compiler makes
  constexpr std::size_t most_groups = 16;  // on each compute unit
  const double clocks =
      1e6 * static_cast<double>(std::max<std::size_t>(gpu.megahertz, 500)) * longest_seconds;
  const double records = static_cast<double>(gpu.lanes_in_each) * clocks * work_in_a_clock / work;
  const std::size_t groups = std::clamp<std::size_t>(
      static_cast<std::size_t>(records) / kernel.shape.lanes, 1, most_groups);
  kernel.preferred_batch = gpu.compute_units * groups * kernel.shape.lanes;
  kernel.wave = gpu.compute_units * std::min(groups, most_groups / 2) * kernel.shape.lanes;
}

std::vector<std::string> variants_on(bool is_gpu) {
  if (is_gpu) return {"cooperative", "montgomery", "digitwise"};
  return {"bitsliced", "cooperative", "montgomery", "digitwise"};
}

}  // namespace pairbatch::opencl
