#include "host/python/bindings.hpp"

// Each part needs the types of those before it, for its signatures and defaults.
NB_MODULE(_native, module) {  // NOLINT(performance-unnecessary-value-param)
  using namespace pairbatch::python;
  bind_outcomes(module);
  bind_stop(module);
  bind_catalogue(module);
  bind_signatures(module);
  bind_context(module);
  bind_groups(module);
}
