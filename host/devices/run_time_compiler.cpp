#include "host/devices/run_time_compiler.hpp"

#include <cstdlib>

#include <fmt/format.h>
#include <pairbatch/error.hpp>

#include "host/support/child_process.hpp"
#include "host/support/embedded_files.hpp"
#include "host/support/programs.hpp"
#include "host/support/temporary_folder.hpp"

namespace pairbatch {
namespace {

std::string locate(const CompilerCommand& compiler) {
  const char* const chosen = std::getenv(compiler.variable);
  const auto found = chosen == nullptr ? find_program(compiler.program) : chosen;
  if (found && is_program(*found)) return *found;
  throw Error(
      ErrorCode::device_unavailable,
      fmt::format("a field that is not built in needs {}; install it, or set {} to its path",
                  compiler.program, compiler.variable));
}

std::string compile(const CompilerCommand& compiler, const std::string& source) {
  const TemporaryFolder folder;
  const std::string input = fmt::format("kernel.{}", compiler.extension);
  folder.write(input, source);
  std::vector<std::string> words = {locate(compiler), "-std=c++20", "-w",
                                    folder / input,   "-o",         folder / "out"};
  words.insert(words.end(), compiler.options.begin(), compiler.options.end());
  ChildProcess::run_to_end({compiler.program, std::move(words)});
  return folder.read("out");
}

}  // namespace

// The key leaves the compiler out, so that a cache still serves on a machine that has none.
void load_compiled(const CompilerCommand& compiler, const std::string& source,
                   std::string_view title, const Notify& notify, const Loader& load) {
  const std::string whole = "#define PB_LOADED\n" + with_includes_pasted(source);
  const std::string options = fmt::to_string(fmt::join(compiler.options, " "));
  const KernelCache cache(KernelCache::default_directory());
  const KernelCache::Key key = {whole, options, PAIRBATCH_PROCESSOR};
  if (const std::optional<std::string> known = cache.find(key)) {
    try {
      return load(MemoryFile(*known));
    } catch (const Error&) {
      notify(fmt::format("the cached {} no longer loads", title));
    }
  }
  locate(compiler);
  notify(fmt::format("compiling {} with {}", title, compiler.program));
  const std::string made = compile(compiler, whole);
  load(MemoryFile(made));
  cache.store_or_complain(key, made, notify);
}

}  // namespace pairbatch
