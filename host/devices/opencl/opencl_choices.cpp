#include "host/devices/opencl/opencl_choices.hpp"

namespace pairbatch::opencl {

codegen::KernelSpec kernel_for(const Field& field, const program::Program& program,
                               const std::string& variant, const OpenClTarget& target) {
  codegen::KernelSpec spec = {.variant = form_for(program, codegen::Platform::opencl, variant),
                              .field = field,
                              .wave_threads = target.wave_threads,
                              .width = program.width};
  if (variant == "bitsliced") {
    // The word matches the hardware's vector, since drivers do not vectorise across work-items.
    spec.variant.vector_bytes = target.vector_ints >= 16 ? 64 : target.vector_ints >= 8 ? 32 : 16;
  } else if (variant == "cooperative") {
    // A GPU's compute unit idles unless several groups share it.
    const std::size_t least_groups = target.is_gpu ? 4 : 1;
    spec.local_registers = true;
    spec.local_registers = least_groups * spec.shape().local_bytes(program.main().registers) <=
                           target.local_memory_bytes;
  }
  return spec;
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
  std::vector<std::string> names;
  for (const codegen::Variant& each : codegen::variants_on(codegen::Platform::opencl)) {
    if (!is_gpu || each.name != "bitsliced") names.emplace_back(each.name);
  }
  return names;
}

}  // namespace pairbatch::opencl
