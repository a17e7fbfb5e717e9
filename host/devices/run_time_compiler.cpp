#include "host/devices/run_time_compiler.hpp"

#include <cstdlib>
#include <fstream>

#include <fmt/format.h>
#include <pairbatch/error.hpp>

#include "host/support/child_process.hpp"
#include "host/support/embedded_files.hpp"
#include "host/support/programs.hpp"
#include "host/support/temporary_folder.hpp"

namespace pairbatch {
namespace {

std::string locate(const Compiler& compiler) {
  const char* const chosen = std::getenv(compiler.variable);
  const auto found = chosen == nullptr ? find_program(compiler.program) : chosen;
  if (found && is_program(*found)) return *found;
  throw Error(
      ErrorCode::device_unavailable,
      fmt::format("a field that is not built in needs {}; install it, or set {} to its path",
                  compiler.program, compiler.variable));
}

std::string compile(const Compiler& compiler, const std::string& source) {
  const TemporaryFolder folder;
  const std::string input = folder / fmt::format("kernel.{}", compiler.extension);
  std::ofstream(input) << source;
  std::vector<std::string> words = {locate(compiler), "-std=c++20", "-w", input, "-o",
                                    folder / "out"};
  words.insert(words.end(), compiler.options.begin(), compiler.options.end());
  ChildProcess::run_to_end({compiler.program, std::move(words)});
  return folder.read("out");
}

}  // namespace

// The key leaves the compiler out, so that a cache still serves on a machine that has none.
MemoryFile compiled(const Compiler& compiler, const std::string& source, std::string_view title,
                    const Notify& notify) {
  const std::string whole = "#define PB_LOADED\n" + with_includes_pasted(source);
  const std::string options = fmt::to_string(fmt::join(compiler.options, " "));
  const KernelCache cache(KernelCache::default_directory());
  return MemoryFile(cache.find_or_make({whole, options, PAIRBATCH_PROCESSOR}, notify, [&] {
    locate(compiler);
    notify(fmt::format("compiling {} with {}", title, compiler.program));
    return compile(compiler, whole);
  }));
}

}  // namespace pairbatch
