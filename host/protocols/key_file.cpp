#include "host/protocols/key_file.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/stat.h>

#include <bit>
#include <sstream>
#include <thread>

#include "host/protocols/randomness.hpp"
#include "host/support/checksum.hpp"
#include "host/support/require.hpp"

namespace pairbatch::signature {
namespace {

// The verdict on a proof holds only under its tag and its hash.
std::string fingerprint_of(Tag tag) {
  return fmt::format("{:02x}", fmt::join(Hasher(tag.hash).of({bytes_of(tag.text)}), ""));
}

static_assert(std::endian::native == std::endian::little);

constexpr std::string_view is_damaged = "is damaged; make it again with `pairbatch keys`";

View bytes_in(const auto& object) {
  return {reinterpret_cast<const std::uint8_t*>(&object), sizeof(object)};
}

// Between processes. One that dies lets go of it.
class FileLock {
 public:
  explicit FileLock(int file) : file_(file) {
    while (!(is_held = flock(file_, LOCK_EX | LOCK_NB) == 0) && errno == EWOULDBLOCK) {
      interruption_point();
      std::this_thread::sleep_for(std::chrono::milliseconds(2));
    }
  }
  FileLock(const FileLock&) = delete;
  FileLock& operator=(const FileLock&) = delete;
  ~FileLock() { flock(file_, LOCK_UN); }

  bool is_held = false;

 private:
  int file_;
};

}  // namespace

std::uint32_t KeyFile::Header::right_sum() const {
  return static_cast<std::uint32_t>(checksum(bytes_in(*this).first(header_bytes - sizeof(sum))));
}

// The random number keeps another table's rows from passing as this one's.
KeyFile::KeyFile(const Rules& rules, std::string name, Descriptor empty)
    : name_(std::move(name)),
      file_(std::move(empty)),
      row_bytes_(PointRows(rules, Role::key).bytes) {
  if (file_.get() < 0) fail_to("create");
  fmt::format_to_n(header_.line.data(), header_.line.size(), "{}1 {} {} {} {:016x}\n",
                   key_file_mark, rules.curve.name, rules.suite.keys_in,
                   fingerprint_of(rules.proof_tag()), secret_numbers(1).front());
  seed_ = checksum(bytes_in(header_.line));
  write_at(0, bytes_in(header_.line));
  commit(0);
}

KeyFile::KeyFile(const Rules& rules, const std::string& path, bool may_append)
    : name_(path),
      file_(open(path.c_str(), (may_append ? O_RDWR : O_RDONLY) | O_CLOEXEC | O_NONBLOCK)),
      may_append_(may_append),
      row_bytes_(PointRows(rules, Role::key).bytes) {
  struct stat facts = {};
  if (file_.get() < 0 || fstat(file_.get(), &facts) != 0) fail_to("open");
  if (!S_ISREG(facts.st_mode)) fail("is not a plain file, and so cannot be mapped as a key table");
  header_ = read_header();
  seed_ = checksum(bytes_in(header_.line));
  require_suite(rules);
  if ((facts.st_mode & S_IWOTH) != 0)
    fail(fmt::format("vouches for keys, and every user can change it; run `chmod o-w {}`", path));
}

KeyFile::~KeyFile() {
  for (const std::span<std::uint8_t> each : mappings_) munmap(each.data(), each.size());
}

// A read may overlap another process's commit, so one wrong sum proves nothing.
KeyFile::Header KeyFile::read_header() const {
  Header found;
  for (int attempt = 0; attempt < 3; ++attempt) {
    if (pread(file_.get(), &found, sizeof(found), 0) < 0) fail_to("read");
    const std::string_view line(found.line.data(), found.line.size());
    if (!line.starts_with(key_file_mark))
      fail("is not a key table; make one with `pairbatch keys`");
    if (!line.substr(key_file_mark.size()).starts_with("1 "))
      fail("is damaged, or is a key table of a later version than 1, which this program reads");
    if (found.sum == found.right_sum() && found.rows <= most_rows) return found;
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
  fail(is_damaged);
}

void KeyFile::require_suite(const Rules& rules) const {
  std::string mark;
  std::string curve;
  std::string group;
  std::string proof_tag;
  std::istringstream(std::string(header_.line.data(), header_.line.size())) >> mark >> curve >>
      group >> proof_tag;
  if (curve != rules.curve.name || group != rules.suite.keys_in) {
    fail(fmt::format("has keys in {} of {}, not in {} of {}", group, curve, rules.suite.keys_in,
                     rules.curve.name));
  }
  if (proof_tag != fingerprint_of(rules.proof_tag()))
    fail("was made under another tag of proofs; give it the same --proof-dst and --hash");
}

std::size_t KeyFile::count_rows() {
  const Header now = read_header();
  if (now.line != header_.line) fail("was overwritten while it was in use");
  require_rows(now.rows);
  const std::size_t bytes = header_bytes + now.rows * row_bytes_;
  const std::lock_guard lock(mapping_);
  if (mappings_.empty() || mappings_.back().size() < bytes) {
    void* const start = mmap(nullptr, 2 * bytes, PROT_READ, MAP_SHARED, file_.get(), 0);
    if (start == MAP_FAILED) fail_to("map");
    rows_ = &mappings_.emplace_back(static_cast<std::uint8_t*>(start), 2 * bytes)[header_bytes];
  }
  return now.rows;
}

void KeyFile::require_rows(std::size_t count) const {
  struct stat facts = {};
  if (fstat(file_.get(), &facts) != 0) fail_to("read");
  if (std::cmp_less(facts.st_size, header_bytes + count * row_bytes_))
    fail("has been cut short; make it again with `pairbatch keys`");
}

void KeyFile::read(std::size_t index, std::span<std::uint8_t> row) const {
  std::memcpy(row.data(), rows_ + index * row_bytes_, row_bytes_);
  if (!PointRows::is_sealed(row, seed_ + index)) fail(is_damaged);
}

void KeyFile::prefetch(std::size_t index) const {
  const std::uint8_t* const row = rows_ + index * row_bytes_;
  for (std::size_t at = 0; at < row_bytes_ + 63; at += 64) __builtin_prefetch(row + at);
}

// Rows past the header's count are what a crash left, and are written over.
std::size_t KeyFile::append(std::span<std::uint8_t> rows, std::optional<std::size_t> expected) {
  require(may_append_, "{} was opened only to be read", name_);
  const std::lock_guard turn(appending_);
  const FileLock lock(file_.get());
  if (!lock.is_held) fail_to("lock");
  const std::size_t first = count_rows();
  const std::size_t count = rows.size() / row_bytes_;
  require(expected.value_or(first) == first, "the next key's index is {}, not {}", first,
          expected.value_or(0));
  require(count <= most_rows - first, "at most {} keys can be loaded", most_rows);
  for (std::size_t i = 0; i < count; ++i)
    PointRows::seal(rows.subspan(i * row_bytes_, row_bytes_), seed_ + first + i);
  write_at(header_bytes + first * row_bytes_, rows);
  sync();
  commit(first + count);
  return first;
}

// These eight bytes are in one sector, which a disk writes whole or not at all.
void KeyFile::commit(std::size_t rows) const {
  Header next = {header_.line, static_cast<std::uint32_t>(rows)};
  next.sum = next.right_sum();
  write_at(sizeof(next.line), bytes_in(next).subspan(sizeof(next.line)));
  sync();
}

void KeyFile::write_at(std::size_t offset, View bytes) const {
  while (!bytes.empty()) {
    const ssize_t count =
        pwrite(file_.get(), bytes.data(), bytes.size(), static_cast<off_t>(offset));
    if (count < 0) fail_to("write");
    offset += static_cast<std::size_t>(count);
    bytes = bytes.subspan(static_cast<std::size_t>(count));
  }
}

void KeyFile::sync() const {
  if (fdatasync(file_.get()) != 0) fail_to("write");
}

void KeyFile::fail(std::string_view cause) const {
  throw RequestFailure(ErrorCode::invalid_argument, fmt::format("{} {}", name_, cause));
}

void KeyFile::fail_to(std::string_view verb) const {
  throw RequestFailure(
      ErrorCode::invalid_argument,
      fmt::format("cannot {} {}: {}", verb, name_, std::generic_category().message(errno)));
}

}  // namespace pairbatch::signature
