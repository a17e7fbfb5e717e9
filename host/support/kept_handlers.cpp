#include "host/support/kept_handlers.hpp"

#include <dlfcn.h>
#include <link.h>

#include <set>
#include <string>

namespace pairbatch {
namespace {

using Libraries = std::set<std::string>;

// Those that were loaded before we first called any driver.
const Libraries& hosts_libraries() {
  static const Libraries libraries = [] {
    Libraries found;
    const auto add = [](dl_phdr_info* library, std::size_t /*size*/, void* all) {
      static_cast<Libraries*>(all)->emplace(library->dlpi_name);
      return 0;
    };
    dl_iterate_phdr(add, &found);
    return found;
  }();
  return libraries;
}

// Another thread of the host may have set a handler of its own meanwhile, and that must stand.
bool is_a_drivers(void (*handler)(int)) {
  Dl_info symbol{};
  void* library = nullptr;
  return dladdr1(reinterpret_cast<void*>(handler), &symbol, &library, RTLD_DL_LINKMAP) != 0 &&
         !hosts_libraries().contains(static_cast<link_map*>(library)->l_name);
}

}  // namespace

KeptHandlers::KeptHandlers() {
  hosts_libraries();
  for (int number = 1; number < standard_signals; ++number) {
    sigaction(number, nullptr, &before_.at(static_cast<std::size_t>(number)));
  }
}

KeptHandlers::~KeptHandlers() {
  for (int number = 1; number < standard_signals; ++number) {
    const struct sigaction& before = before_.at(static_cast<std::size_t>(number));
    struct sigaction now {};
    sigaction(number, nullptr, &now);
    if (now.sa_handler != before.sa_handler && is_a_drivers(now.sa_handler)) {
      sigaction(number, &before, nullptr);
    }
  }
}

}  // namespace pairbatch
