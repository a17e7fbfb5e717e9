// The commands that need gRPC.

#include <unistd.h>

#include <atomic>
#include <csignal>

#include <fmt/format.h>

#include "host/cli/commands.hpp"
#include "host/cli/key_table.hpp"
#include "host/cli/messages.hpp"
#include "host/cli/suite_options.hpp"
#include "host/cli/verdict_lines.hpp"
#include "host/server/client.hpp"
#include "host/server/server.hpp"

namespace pairbatch::cli {
namespace {

// Call this before any thread starts, so that all of them inherit it.
sigset_t hold_stop_signals() {
  sigset_t signals;
  sigemptyset(&signals);
  for (const int number : {SIGTERM, SIGINT}) sigaddset(&signals, number);
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  return signals;
}

server::Settings settings_of(const Arguments& arguments) {
  const std::size_t batch = arguments.options.batch;
  const std::chrono::duration<double, std::milli> wait(arguments.wait_ms);
  server::Settings settings = {
      .endpoint = arguments.endpoint,
      .metrics_address = arguments.metrics_address,
      .suite = suite_of(arguments),
      .pairing = arguments.pairing,
      .limits = {arguments.queue, batch > 0 ? batch : (arguments.queue + 3) / 4,
                 std::chrono::duration_cast<std::chrono::nanoseconds>(wait)}};
  settings.validate();
  return settings;
}

}  // namespace

ExitStatus serve(const Arguments& arguments) {
  const sigset_t stop_signals = hold_stop_signals();
  const server::Settings settings = settings_of(arguments);
  Context context(arguments.options);
  Verifier verifier(context, settings.suite);
  if (arguments.key_table) load_key_table(*arguments.key_table, verifier);

  // With no device left, a restart is the only cure, and that is the supervisor's to make.
  std::atomic<bool> has_failed = false;
  const auto on_fault = [&](const Error& error) {
    if (has_failed.exchange(true)) return;
    tell(error.what());
    kill(getpid(), SIGTERM);
  };
  {
    const server::Server server(context, verifier, settings, on_fault);
    if (!server.metrics_address.empty()) {
      tell(fmt::format("metrics on http://{}/metrics", server.metrics_address));
    }
    tell(fmt::format("serving {} on {}", settings.suite.curve, server.address));
    int received = 0;
    sigwait(&stop_signals, &received);
    tell("stopping, once the accepted work is done");
  }
  return has_failed ? could_not_run : all_computed;
}

ExitStatus verify_on_server(const Arguments& arguments) {
  Input input(arguments.input);
  server::Client client(arguments.endpoint, suite_of(arguments),
                        std::chrono::duration<double>(arguments.timeout));
  return write_verdicts(arguments, input, /*has_key_table=*/true,
                        [&](std::span<const Claim> claims) { return client.verify(claims); });
}

}  // namespace pairbatch::cli
