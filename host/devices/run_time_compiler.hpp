// Compiles an engine for a field that was not built in, with a compiler that the machine has.
#pragma once

#include <string>
#include <vector>

#include "host/devices/kernel_cache.hpp"
#include "host/support/memory_file.hpp"

namespace pairbatch {

struct CompilerCommand {
  const char* program;   // looked for beside this program, and on PATH
  const char* variable;  // of the environment, which may give its path instead
  const char* extension;
  std::vector<std::string> options;
};

// Throws Error if it cannot load the code.
using Loader = std::function<void(const MemoryFile& code)>;

// From the kernel cache, or if that does not load, compiled now and kept there. The source may
// include embedded files, and its pb_kernel has C's linkage. Throws Error if the compiler is
// missing or fails.
void load_compiled(const CompilerCommand& compiler, const std::string& source,
                   std::string_view title, const Notify& notify, const Loader& load);

}  // namespace pairbatch
