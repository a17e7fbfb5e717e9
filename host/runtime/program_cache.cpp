#include "host/runtime/program_cache.hpp"

#include <map>
#include <mutex>

#include <fmt/format.h>

#include "host/devices/common/kernel_cache.hpp"
#include "kernels/compiler/program_file.hpp"

namespace pairbatch {

// The source's hash is inside the entry, so that a changed build replaces what it outdates.
program::Program from_disk_or_made(const std::string& name,
                                   const std::function<program::Program()>& make) {
  const KernelCache cache(KernelCache::default_directory());
  const KernelCache::Key key = {name, "program", PAIRBATCH_VERSION};
  const std::string_view hash = source_hash();
  if (const std::optional<std::string> entry = cache.find(key); entry && entry->starts_with(hash)) {
    if (auto known = program::from_bytes(std::string_view(*entry).substr(hash.size()))) {
      return *std::move(known);
    }
  }
  program::Program made = make();
  static_cast<void>(cache.store(key, std::string(hash) + to_bytes(made)));
  return made;
}

// Tracing holds no lock, so that it delays nobody whose program is ready.
ProgramHandle cached_program(const pairing::Curve& curve, std::string_view stage,
                             std::string_view detail,
                             const std::function<program::Program()>& trace) {
  static std::mutex mutex;
  static std::map<std::string, ProgramHandle> known;
  const std::string name = fmt::format("{} {} {}", curve.name, stage, detail);
  std::unique_lock lock(mutex);
  if (const auto found = known.find(name); found != known.end()) return found->second;
  lock.unlock();
  auto made = std::make_shared<const NamedProgram>(
      NamedProgram{curve.field, std::string(stage), name, from_disk_or_made(name, trace), true});
  lock.lock();
  return known.try_emplace(name, std::move(made)).first->second;
}

}  // namespace pairbatch
