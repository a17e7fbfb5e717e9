#include "host/runtime/packings.hpp"

#include "host/devices/common/launch_sizes.hpp"
#include "kernels/compiler/packing.hpp"

namespace pairbatch {
namespace {

// A short program takes little longer than its launch does. One that fits in registers runs as
// generated code, which a packed interpreter would not catch up with.
bool may_gain(const Field& field, const program::Program& program) {
  constexpr double least_work = 1e6;
  return work_of(field, program) >= least_work && !program.fits_in_registers;
}

}  // namespace

Packings::Packings(const Field& field, const program::Program& program, const GroupLimits& limits,
                   std::string_view variant) {
  const codegen::Variant packed = packed_form(limits.platform, variant).value();
  const bool is_asked_for = packed.name == variant;
  for (const std::uint32_t width : program::packing_widths) {
    if (!is_asked_for && !may_gain(field, program)) break;
    program::Program candidate = pack(program, width);
    const GroupShape shape =
        codegen::KernelSpec{
            .variant = packed, .field = field, .wave_threads = limits.wave_threads, .width = width}
            .shape();
    const std::size_t groups =
        std::min(limits.groups_in_each,
                 limits.local_bytes /
                     std::max<std::size_t>(shape.local_bytes(candidate.main().registers), 1));
    const double latency = latency_of(candidate);
    if (groups > 0)
      all_.push_back({std::move(candidate), latency, limits.compute_units * groups * shape.lanes});
  }
  if (all_.empty() || !is_asked_for) {
    all_.insert(all_.begin(), {program, latency_of(program),
                               limits.compute_units * limits.groups_in_each * limits.wave_threads});
  }
}

auto Packings::best_for(std::size_t count) const -> const Packing& {
  return *std::ranges::min_element(all_, {},
                                   [&](const Packing& each) { return each.time_for(count); });
}

}  // namespace pairbatch
