// What happens on Ctrl-C, SIGTERM and SIGHUP.
#pragma once

namespace pairbatch::cli {

// From now on each says that the run is unfinished, and then ends the program by that signal, so
// that a calling shell stops too. One that is ignored, as under nohup, stays so.
void report_interruptions();

// A file to remove first, or nullptr for none. The text must last until the next call.
void remove_if_interrupted(const char* draft);

}  // namespace pairbatch::cli
