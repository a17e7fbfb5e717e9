#include "host/protocols/key_table.hpp"

#include <fcntl.h>
#include <sys/mman.h>

#include <filesystem>

#include "host/protocols/randomness.hpp"
#include "host/support/require.hpp"

namespace pairbatch::signature {

// The size changes last, so a damaged file gives none of its keys.
std::size_t KeyTable::take_in(KeyFile& file) const {
  const std::size_t count = file.count_rows();
  if (count <= size_) return size_;
  // Only the pages that are written take memory.
  if (!outcomes_) outcomes_ = std::make_unique_for_overwrite<Outcome[]>(KeyFile::most_rows);
  Bytes row(rows.bytes);
  for (std::size_t index = size_; index < count; ++index) {
    file.read(index, row);
    outcomes_[index] = Outcome{PointRows::verdict_of(row), PointRows::proof_of(row)};
    if (PointRows::proof_of(row) == Proof::invalid) has_invalid_proofs_ = true;
  }
  return count;
}

void KeyTable::open(const std::string& path, bool may_append) {
  const std::lock_guard lock(growing_);
  require(!file_, "a saved table must be opened once, before any key is loaded");
  auto opened = std::make_unique<KeyFile>(rules, path, may_append);
  const std::size_t count = take_in(*opened);
  file_ = std::move(opened);
  size_ = count;
}

std::size_t KeyTable::catch_up() const {
  const std::lock_guard lock(growing_);
  return size_ = file_ ? take_in(*file_) : 0;
}

std::size_t KeyTable::append(std::span<std::uint8_t> more, std::optional<std::size_t> expected) {
  std::unique_lock lock(growing_);
  if (!file_) {
    file_ = std::make_unique<KeyFile>(rules, "the table of keys",
                                      Descriptor(memfd_create("pairbatch-keys", MFD_CLOEXEC)));
  }
  lock.unlock();
  const std::size_t first = file_->append(more, expected);
  catch_up();
  return first;
}

// A link, unlike a rename, never replaces a table whose appended keys may be nowhere else.
void KeyTable::save(const std::string& path) const {
  constexpr std::size_t rows_in_a_write = std::size_t{1} << 18;
  struct Draft {
    ~Draft() { unlink(path.c_str()); }
    std::string path;
  };
  const Draft draft = {fmt::format("{}.partial-{:x}", path, secret_numbers(1).front())};
  KeyFile copy(rules, path,
               Descriptor(::open(draft.path.c_str(), O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0664)));
  const std::size_t count = catch_up();
  for (std::size_t first = 0; first < count; first += rows_in_a_write) {
    Bytes some(std::min(rows_in_a_write, count - first) * rows.bytes);
    for (std::size_t i = 0; i < some.size() / rows.bytes; ++i)
      file_->read(first + i, std::span(some).subspan(i * rows.bytes, rows.bytes));
    copy.append(some, first);
  }
  const bool is_linked = link(draft.path.c_str(), path.c_str()) == 0;
  require(is_linked, "cannot create {}: {}", path, std::generic_category().message(errno));
  const std::filesystem::path folder = std::filesystem::absolute(path).parent_path();
  fsync(Descriptor(::open(folder.c_str(), O_RDONLY | O_CLOEXEC)).get());
}

std::size_t KeyTable::judge_indices(std::span<const KeyView> keys,
                                    std::span<Verdict> verdicts) const {
  std::size_t known = size_;
  bool has_caught_up = false;
  std::size_t count = 0;
  for (std::size_t i = 0; i < keys.size(); ++i) {
    const auto* index = std::get_if<std::size_t>(&keys[i]);
    if (index == nullptr) continue;
    if (*index >= known && !std::exchange(has_caught_up, true)) known = catch_up();
    verdicts[i] = *index < known ? outcomes_[*index].verdict : Verdict::key_unknown;
    ++count;
  }
  return count;
}

Bytes KeyTable::compressed(const KeyView& key) const {
  if (const auto* bytes = std::get_if<View>(&key)) return copy_of(*bytes);
  if (const auto* point = std::get_if<PointView>(&key))
    return copy_of(rows.compressed_of(rows.row_of(point->row)));
  Bytes row(rows.bytes);
  file_->require_rows(size_);
  file_->read(std::get<std::size_t>(key), row);
  return copy_of(rows.compressed_of(row));
}

void KeyTable::copy_elements(std::span<const std::uint32_t> indices,
                             std::span<std::uint8_t> to) const {
  constexpr std::size_t lookahead = 8;
  if (indices.empty() || size_ == 0) return;
  file_->require_rows(size_);
  const std::size_t width = to.size() / indices.size();
  Bytes row(rows.bytes);
  for (std::size_t i = 0; i < indices.size(); ++i) {
    if (i + lookahead < indices.size() && indices[i + lookahead] != no_row)
      file_->prefetch(indices[i + lookahead]);
    if (indices[i] == no_row) continue;
    file_->read(indices[i], row);
    rows.copy_element(row, to.subspan(i * width, width));
  }
}

Proof KeyTable::proof_of(const KeyView& key) const {
  if (const auto* index = std::get_if<std::size_t>(&key))
    return *index < size_ ? outcomes_[*index].proof : Proof::absent;
  return is_proven(compressed(key)) ? Proof::valid : Proof::absent;
}

bool KeyTable::is_proven(View compressed) const {
  const std::lock_guard lock(proven_.mutex);
  Bytes row(rows.bytes);
  Bytes other(rows.bytes);
  const auto is_listed = [&](View key) {
    const auto key_of = [&](std::uint32_t number) {
      file_->read(proven_.indices[number], other);
      return rows.compressed_of(other);
    };
    return proven_.by_bytes.find(key, ByteIndex::hash_of(key), key_of).has_value();
  };
  if (!proven_.indices.empty()) file_->require_rows(size_);
  if (is_listed(compressed)) return true;
  for (const std::size_t count = catch_up(); proven_.keys_seen < count; ++proven_.keys_seen) {
    if (outcomes_[proven_.keys_seen].proof != Proof::valid) continue;
    file_->read(proven_.keys_seen, row);
    const View key = rows.compressed_of(row);
    if (is_listed(key)) continue;
    proven_.indices.push_back(static_cast<std::uint32_t>(proven_.keys_seen));
    proven_.by_bytes.put(static_cast<std::uint32_t>(proven_.indices.size() - 1),
                         ByteIndex::hash_of(key));
  }
  return is_listed(compressed);
}

}  // namespace pairbatch::signature
