#include "host/cli/key_table.hpp"

#include <deque>
#include <stdexcept>
#include <vector>

#include <fmt/format.h>

#include "host/cli/messages.hpp"
#include "host/cli/record_lines.hpp"
#include "host/encoding/key_parser.hpp"

namespace pairbatch::cli {
namespace {

constexpr std::size_t keys_in_a_batch = 32768;
constexpr std::size_t longer_than_any_point = 256;

struct KeyLine {
  std::uint64_t number;
  TableKey entry;
};

// Testing a key takes a hundred times as long as reading it, so a bad file is refused first.
std::deque<KeyLine> read_keys(Input& input, const Suite& suite) {
  RecordLines lines(input);
  KeyParser parser(Labels::of(suite));
  std::deque<KeyLine> keys;
  for (TableKey entry; const std::optional<RecordLine> line = lines.next(parser, entry);) {
    const auto refuse = [&](std::string_view cause) {
      throw std::runtime_error(fmt::format("{}:{}: {}", input.name(), line->number, cause));
    };
    if (!line->parsed.error.empty()) refuse(line->parsed.error);
    if (keys.size() == Verifier::most_loaded_keys) {
      refuse(fmt::format("a table holds at most {} keys", with_commas(keys.size())));
    }
    for (Bytes* point : {&entry.key, &entry.proof}) {
      point->resize(std::min(point->size(), longer_than_any_point));
    }
    keys.push_back({line->number, entry});
  }
  return keys;
}

}  // namespace

void load_key_table(const std::string& path, const Suite& suite, Verifier& verifier) {
  Input input(path);
  std::uint64_t invalid = 0;
  for (std::deque<KeyLine> rest = read_keys(input, suite); !rest.empty();) {
    std::vector<Bytes> keys(std::min(rest.size(), keys_in_a_batch));
    std::vector<Bytes> proofs(keys.size());
    for (std::size_t i = 0; i < keys.size(); ++i) {
      keys[i] = std::move(rest[i].entry.key);
      proofs[i] = std::move(rest[i].entry.proof);
    }
    for (const Verdict verdict : verifier.load_keys(keys, proofs)) {
      if (verdict != Verdict::valid && ++invalid == 1) {
        tell(fmt::format("{}:{}: {}", input.name(), rest.front().number, describe(verdict)));
      }
      rest.pop_front();
    }
  }
  if (invalid == 0) return;
  tell(fmt::format("the table has {}; a record that names one is not valid",
                   count_of(invalid, "invalid key", "invalid keys")));
}

}  // namespace pairbatch::cli
