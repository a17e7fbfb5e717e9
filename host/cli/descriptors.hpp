// The file descriptors that the program was started with.
#pragma once

#include <sys/stat.h>

#include <optional>
#include <string>

#include "host/support/descriptor.hpp"

namespace pairbatch::cli {

// Otherwise the next file to be opened would take the number of a closed standard stream, and be
// read or written in its place.
void reserve_closed_streams();

// A descriptor of our own for an inherited one. Throws std::runtime_error, as "<failure>: it is
// closed", if that was.
Descriptor duplicate(int inherited, const std::string& failure);

// The inherited descriptor, if any, that is open for writing to this file.
std::optional<int> inherited_writer_of(const struct stat& file);

// Whether the path leads through some process's descriptor, as /dev/fd/3 does.
bool names_a_descriptor(const std::string& path);

inline bool is_same_file(const struct stat& one, const struct stat& other) {
  return one.st_dev == other.st_dev && one.st_ino == other.st_ino;
}

}  // namespace pairbatch::cli
