#include "host/devices/common/cached_compiler.hpp"

#include <chrono>
#include <condition_variable>
#include <mutex>
#include <thread>

#include <fmt/format.h>
#include <pairbatch/error.hpp>

namespace pairbatch {
namespace {

std::string compile_with_progress(const Compilation& compilation, const Notify& notify) {
  const std::string notice =
      fmt::format("compiling {} with {}", compilation.title, compilation.compiler);
  notify(notice);
  const std::jthread ticker([&](const std::stop_token& stop) {
    constexpr std::chrono::seconds interval(5);
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any timer;
    for (auto spent = interval;; spent += interval) {
      if (timer.wait_for(lock, stop, interval, [&] { return stop.stop_requested(); })) return;
      notify(fmt::format("{}: {} s so far", notice, spent.count()));
    }
  });
  return compilation.compile();
}

bool loads(const Compilation& compilation, const std::optional<std::string>& binary) try {
  if (binary) compilation.load(*binary);
  return binary.has_value();
} catch (const Error&) {
  return false;
}

}  // namespace

void load_or_compile(const Compilation& compilation, const Notify& notify) {
  const KernelCache cache(KernelCache::default_directory());
  const std::optional<std::string> known = cache.find(compilation.key);
  if (loads(compilation, known)) return;
  if (known) notify(fmt::format("the cached {} no longer loads", compilation.title));
  compilation.require_compiler();

  const Descriptor turn = cache.take_turn(compilation.key);
  const std::optional<std::string> made_meanwhile = cache.find(compilation.key);
  if (made_meanwhile != known && loads(compilation, made_meanwhile)) return;
  const std::string binary = compile_with_progress(compilation, notify);
  compilation.load(binary);
  cache.store_or_complain(compilation.key, binary, notify);
}

}  // namespace pairbatch
