#include "host/cli/key_table.hpp"

#include <stdexcept>
#include <vector>

#include <fmt/format.h>

#include "host/cli/messages.hpp"
#include "host/cli/record_lines.hpp"
#include "host/encoding/bytes_parser.hpp"

namespace pairbatch::cli {

void load_key_table(const std::string& path, Verifier& verifier) {
  constexpr std::size_t most_bytes_in_a_batch = std::size_t{4} << 20;
  Input input(path);
  RecordLines lines(input);
  BytesParser parser("pk");
  std::uint64_t invalid = 0;
  std::string first_invalid;
  for (bool ended = false; !ended;) {
    std::vector<Bytes> keys;
    std::vector<std::uint64_t> line_numbers;
    for (std::size_t bytes = 0; bytes < most_bytes_in_a_batch;) {
      Bytes key;
      const std::optional<RecordLine> line = lines.next(parser, key);
      ended = !line;
      if (!line) break;
      if (!line->parsed.error.empty()) {
        throw std::runtime_error(
            fmt::format("{}:{}: {}", input.name(), line->number, line->parsed.error));
      }
      keys.push_back(std::move(key));
      line_numbers.push_back(line->number);
      bytes += line->bytes;
    }
    const std::vector<Verdict> verdicts = verifier.load_keys(keys);
    for (std::size_t i = 0; i < verdicts.size(); ++i) {
      if (verdicts[i] == Verdict::valid || ++invalid > 1) continue;
      first_invalid =
          fmt::format("{}:{}: {}", input.name(), line_numbers[i], describe(verdicts[i]));
    }
  }
  if (invalid == 0) return;
  tell(first_invalid);
  tell(fmt::format("the table has {}; a record that names one is not valid",
                   count_of(invalid, "invalid key", "invalid keys")));
}

}  // namespace pairbatch::cli
