#include "host/runtime/packings.hpp"

#include <fmt/format.h>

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

// Each is measured against the same work in every lane of the engine's whole vector. A packed step
// must transpose its operands, and most processors run half a vector in half the time.
constexpr double cost_of_a_scalar_product = 0.5;
double cost_of_a_step(const codegen::Variant& packed, const codegen::Variant& whole,
                      const GroupLimits& limits) {
  return packed.lanes() < whole.lanes() && limits.halves_are_faster ? 0.75 : 1.25;
}

program::Program packed_in_lanes(const NamedProgram& named, std::uint32_t lanes) {
  const auto make = [&] { return pack(named.program, lanes, program::Sharers::lanes); };
  return named.is_kept ? from_disk_or_made(fmt::format("{} in {} lanes", named.name, lanes), make)
                       : make();
}

}  // namespace

Packings::Packings(const NamedProgram& named, const GroupLimits& limits, std::string_view variant)
    : has_lanes_(limits.platform == codegen::Platform::cpu) {
  const codegen::Variant asked_for = variant_named(limits.platform, variant);
  for (const codegen::Variant& packed : packed_forms(limits.platform, variant)) {
    if (has_lanes_) {
      const double step = cost_of_a_step(packed, asked_for, limits);
      program::Program candidate = packed_in_lanes(named, packed.lanes());
      const double latency = step * latency_of(candidate, cost_of_a_scalar_product / step);
      all_.push_back({std::move(candidate), latency, limits.compute_units});
    } else if (asked_for.is_packed() || may_gain(named.field, named.program)) {
      add_for_threads(named, limits, packed);
    }
  }
  if (all_.empty() || !asked_for.is_packed()) {
    const std::size_t in_each_unit =
        has_lanes_ ? asked_for.lanes() : limits.groups_in_each * limits.wave_threads;
    all_.insert(all_.begin(),
                {named.program, latency_of(named.program), limits.compute_units * in_each_unit});
  }
}

void Packings::add_for_threads(const NamedProgram& named, const GroupLimits& limits,
                               const codegen::Variant& packed) {
  for (const std::uint32_t width : program::packing_widths) {
    program::Program candidate = pack(named.program, width);
    const codegen::KernelSpec spec = {.variant = packed,
                                      .field = named.field,
                                      .wave_threads = limits.wave_threads,
                                      .width = width};
    const GroupShape shape = spec.shape();
    const std::size_t groups =
        std::min(limits.groups_in_each,
                 limits.local_bytes /
                     std::max<std::size_t>(shape.local_bytes(candidate.main().registers), 1));
    const double latency = latency_of(candidate);
    if (groups > 0)
      all_.push_back({std::move(candidate), latency, limits.compute_units * groups * shape.lanes});
  }
}

// A card's groups overlap, while a core runs whole vectors one after another.
auto Packings::best_for(std::size_t count) const -> const Packing& {
  return *std::ranges::min_element(all_, {}, [&](const Packing& each) {
    const double launches = static_cast<double>(count) / static_cast<double>(each.full_launch);
    return each.latency * (has_lanes_ ? std::ceil(launches) : std::max(1.0, launches));
  });
}

}  // namespace pairbatch
