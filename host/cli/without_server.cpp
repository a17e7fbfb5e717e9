#include <stdexcept>

#include "host/cli/commands.hpp"

namespace pairbatch::cli {

ExitStatus serve(const Arguments&) {
  throw std::runtime_error(
      "this build has no gRPC; run `scripts/install-packages server` in the source, and rebuild");
}

ExitStatus verify_on_server(const Arguments& arguments) { return serve(arguments); }

}  // namespace pairbatch::cli
