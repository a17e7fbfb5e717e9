#include "host/cli/interruption.hpp"

#include <unistd.h>

#include <atomic>
#include <csignal>
#include <string_view>
#include <tuple>

namespace pairbatch::cli {
namespace {

std::atomic<const char*> draft_to_remove = nullptr;

extern "C" void report_and_stop(int signal_number) {
  std::string_view message = "\npairbatch: interrupted; any output is incomplete\n";
  if (const char* draft = draft_to_remove) {
    unlink(draft);
    message = "\npairbatch: interrupted; the output file was not written\n";
  }
  // On a terminal, the line holds a ^C or the progress bar.
  if (isatty(STDERR_FILENO) == 0) message.remove_prefix(1);
  std::ignore = write(STDERR_FILENO, message.data(), message.size());
  std::signal(signal_number, SIG_DFL);
  std::raise(signal_number);
}

}  // namespace

void report_interruptions() {
  for (const int signal_number : {SIGINT, SIGTERM, SIGHUP}) {
    if (std::signal(signal_number, report_and_stop) == SIG_IGN) std::signal(signal_number, SIG_IGN);
  }
}

void remove_if_interrupted(const char* draft) { draft_to_remove = draft; }

}  // namespace pairbatch::cli
