#include "host/runtime/program_cache.hpp"

#include <fmt/format.h>

#include "host/devices/common/kernel_cache.hpp"
#include "kernels/compiler/program_file.hpp"
#include "kernels/pairing/programs.hpp"

namespace pairbatch {

// The source's hash is inside the entry, so that a changed build replaces what it outdates.
program::Program cached_program(const pairing::Curve& curve, const std::string& name,
                                const std::function<program::Program()>& trace) {
  const KernelCache cache(KernelCache::default_directory());
  const KernelCache::Key key = {name, curve.name, "program of " PAIRBATCH_VERSION};
  const std::string_view hash = source_hash();
  if (const std::optional<std::string> entry = cache.find(key); entry && entry->starts_with(hash)) {
    if (auto known = program::from_bytes(std::string_view(*entry).substr(hash.size()))) {
      return *std::move(known);
    }
  }
  program::Program traced = trace();
  static_cast<void>(cache.store(key, std::string(hash) + to_bytes(traced)));
  return traced;
}

program::Program cached_pairing_program(const pairing::Curve& curve, pairing::Method method,
                                        pairing::Shape shape) {
  return cached_program(
      curve,
      fmt::format("{} {} {}", name_of(method.pairing), name_of(method.algorithm), index_of(shape)),
      [&] { return pairing_program(curve, method, shape); });
}

program::Program cached_pairing_program(const pairing::Curve& curve, pairing::Shape shape) {
  const pairing::Pairing usual = curve.pairings().front();
  return cached_pairing_program(curve, {usual, curve.algorithms(usual).front()}, shape);
}

}  // namespace pairbatch
