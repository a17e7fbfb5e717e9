// The commands that need gRPC.

#include "host/cli/commands.hpp"

#include <atomic>
#include <csignal>
#include <limits>
#include <thread>

#include <fmt/format.h>

#include "host/cli/doubts.hpp"
#include "host/cli/key_table.hpp"
#include "host/cli/messages.hpp"
#include "host/cli/placements.hpp"
#include "host/cli/suite_options.hpp"
#include "host/cli/verdict_lines.hpp"
#include "host/server/client.hpp"
#include "host/server/server.hpp"

namespace pairbatch::cli {
namespace {

// The first SIGTERM or SIGINT asks the server to stop, and the next ends it, whatever has stalled.
class StopRequest {
 public:
  // Call this before any thread starts, so that all of them inherit the blocked signals.
  static std::shared_ptr<StopRequest> from_signals() {
    std::signal(SIGHUP, SIG_IGN);
    sigset_t signals;
    sigemptyset(&signals);
    for (const int number : {SIGTERM, SIGINT}) sigaddset(&signals, number);
    pthread_sigmask(SIG_BLOCK, &signals, nullptr);
    auto request = std::make_shared<StopRequest>();
    std::thread([request, signals] {
      int number = 0;
      sigwait(&signals, &number);
      request->make();
      sigwait(&signals, &number);
      std::signal(number, SIG_DFL);
      pthread_sigmask(SIG_UNBLOCK, &signals, nullptr);
      std::raise(number);
      std::_Exit(128 + number);  // the first process of a container survives that
    }).detach();
    return request;
  }

  void make() {
    is_made_ = true;
    is_made_.notify_all();
  }
  void wait() const { is_made_.wait(false); }

 private:
  std::atomic<bool> is_made_ = false;
};

server::Settings settings_of(const Arguments& arguments) {
  server::Settings settings = {
      .endpoint = arguments.endpoint,
      .metrics_address = arguments.metrics_address,
      .suite = suite_of(arguments),
      .pairing = arguments.pairing,
      .limits = {arguments.queue, std::max(arguments.options.batch, (arguments.queue + 3) / 4)},
      .trust_keys = arguments.trust_keys};
  settings.validate();
  return settings;
}

// The server bounds each method's queue by its cost, so the scheduler needs no bound of its own.
Options options_for_serving(const Arguments& arguments) {
  Options options = arguments.options;
  options.longest_wait = std::chrono::duration_cast<std::chrono::nanoseconds>(
      std::chrono::duration<double, std::milli>(arguments.wait_ms));
  options.most_queued = std::numeric_limits<std::uint32_t>::max();
  return options;
}

}  // namespace

ExitStatus serve(const Arguments& arguments) {
  const std::shared_ptr<StopRequest> stop = StopRequest::from_signals();
  const server::Settings settings = settings_of(arguments);
  Context context(options_for_serving(arguments));
  Verifier verifier(context, settings.suite);
  if (arguments.key_table) load_key_table(*arguments.key_table, settings.suite, verifier);

  // With no device left, or one that lied, the supervisor must hear of it.
  std::atomic<bool> has_failed = false;
  std::atomic<bool> was_wrong = false;
  const auto on_fault = [&](const Error& error) {
    if (error.code() == ErrorCode::wrong_result) was_wrong = true;
    if (has_failed.exchange(true)) return;
    tell(error.what());
    stop->make();
  };
  {
    const server::Server server(context, verifier, settings, on_fault);
    tell(fmt::format("computing with {}", summarise(context.prepare(settings.suite.curve))));
    if (!server.metrics_address.empty()) {
      tell(fmt::format("metrics on http://{}/metrics", server.metrics_address));
    }
    tell(fmt::format("serving {} on {}", settings.suite.curve, server.address));
    stop->wait();
    tell("stopping, once the accepted work is done");
  }
  if (was_wrong || !devices_in_doubt(context).empty()) {
    tell("all results since this server started are in doubt; ask for them again elsewhere");
    return could_not_run;
  }
  return has_failed ? could_not_run : all_computed;
}

ExitStatus verify_on_server(const Arguments& arguments) {
  Input input(arguments.input);
  server::Client client(arguments.endpoint, suite_of(arguments), arguments.trust_keys,
                        std::chrono::duration<double>(arguments.timeout));
  return write_verdicts(arguments, input, /*context=*/nullptr,
                        [&](std::span<const Claim> claims) { return client.verify(claims); });
}

}  // namespace pairbatch::cli
