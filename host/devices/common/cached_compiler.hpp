// The one way that code is compiled on demand, whichever compiler does it.
#pragma once

#include "host/devices/common/kernel_cache.hpp"

namespace pairbatch {

struct Compilation {
  KernelCache::Key key;
  std::string title;     // such as "clmul-sse for GF(2^239)"
  std::string compiler;  // such as "c++"

  // These throw Error. The first is called only if there is something to compile.
  std::function<void()> require_compiler;
  std::function<std::string()> compile;
  std::function<void(const std::string& binary)> load;
};

// Loads the cached binary. If there is none, or it does not load, this compiles one and keeps it,
// with a notice at the start and every few seconds after that.
void load_or_compile(const Compilation& compilation, const Notify& notify);

}  // namespace pairbatch
