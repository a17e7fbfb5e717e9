// The commands that need gRPC run in pairbatch-server, so that no other builds or loads it.

#include <unistd.h>

#include <stdexcept>
#include <system_error>

#include "host/cli/commands.hpp"
#include "host/support/programs.hpp"

namespace pairbatch::cli {

// It takes this process's place, so signals and the exit status need no passing on.
ExitStatus serve(const Arguments& arguments) {
  const std::filesystem::path server = folder_of_this_program() / "pairbatch-server";
  if (!is_program(server)) {
    throw std::runtime_error("pairbatch-server is not beside this program; run `make` to build it");
  }
  execv(server.c_str(), arguments.words);
  throw std::system_error(errno, std::generic_category(), "cannot start " + server.string());
}

ExitStatus verify_on_server(const Arguments& arguments) { return serve(arguments); }

}  // namespace pairbatch::cli
