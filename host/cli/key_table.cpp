// Tables of keys: the option that reads one, and the command that saves one.

#include "host/cli/key_table.hpp"

#include <filesystem>
#include <stdexcept>
#include <vector>

#include <fmt/format.h>

#include "host/cli/messages.hpp"
#include "host/cli/record_lines.hpp"
#include "host/cli/suite_options.hpp"
#include "host/encoding/key_parser.hpp"
#include "host/protocols/key_file.hpp"

namespace pairbatch::cli {
namespace {

constexpr std::size_t longer_than_any_point = 256;

struct KeyLines {
  std::vector<std::uint64_t> numbers;
  std::vector<Bytes> keys;
  std::vector<Bytes> proofs;
};

// Testing a key takes a hundred times as long as reading it, so a bad file is refused first.
KeyLines read_keys(Input& input, const Suite& suite) {
  RecordLines lines(input);
  KeyParser parser(Labels::of(suite));
  KeyLines all;
  for (TableKey entry; const std::optional<RecordLine> line = lines.next(parser, entry);) {
    const auto refuse = [&](std::string_view cause) {
      throw std::runtime_error(fmt::format("{}:{}: {}", input.name(), line->number, cause));
    };
    if (!line->parsed.error.empty()) refuse(line->parsed.error);
    if (all.keys.size() == Verifier::most_loaded_keys) {
      refuse(fmt::format("a table holds at most {} keys", with_commas(all.keys.size())));
    }
    for (Bytes* point : {&entry.key, &entry.proof}) {
      point->resize(std::min(point->size(), longer_than_any_point));
    }
    all.numbers.push_back(line->number);
    all.keys.push_back(entry.key);
    all.proofs.push_back(entry.proof);
  }
  return all;
}

LoadedKeys load_lines(Input& input, const Suite& suite, Verifier& verifier,
                      std::optional<std::size_t> expected_index = {}) {
  const KeyLines lines = read_keys(input, suite);
  LoadedKeys loaded = verifier.load_keys(lines.keys, lines.proofs, expected_index);
  std::uint64_t invalid = 0;
  for (std::size_t i = 0; i < loaded.size(); ++i) {
    if (loaded[i] != Verdict::valid && ++invalid == 1)
      tell(fmt::format("{}:{}: {}", input.name(), lines.numbers[i], describe(loaded[i])));
  }
  if (invalid > 0) {
    tell(fmt::format("the table has {}; a record that names one is not valid",
                     count_of(invalid, "invalid key", "invalid keys")));
  }
  return loaded;
}

}  // namespace

// An empty file is taken for a saved table, as one that was cut short may be all that is left.
void load_key_table(const std::string& path, const Suite& suite, Verifier& verifier,
                    bool may_append) {
  Input input(path);
  const bool is_a_file = path != "-" && std::filesystem::is_regular_file(path);
  if (is_a_file && (!input.fill() || input.pending().starts_with(signature::key_file_mark)))
    return verifier.open_keys(path, may_append);
  load_lines(input, suite, verifier);
}

void require_one_reader_of_standard_input(const Arguments& arguments) {
  if (arguments.key_table == "-" && arguments.input == "-")
    throw std::invalid_argument("the keys and the records cannot both come from standard input");
}

ExitStatus keys(const Arguments& arguments) {
  const std::string& table = arguments.output;
  if (table == "-") throw std::invalid_argument("a table is mapped, so give -o a file");
  // Validating may take minutes, so what would stop the table being saved is found first.
  if (!arguments.append && std::filesystem::exists(std::filesystem::symlink_status(table)))
    throw std::invalid_argument(table + " exists; pass --append to add to it, or remove it");
  if (!arguments.append &&
      access(std::filesystem::absolute(table).parent_path().c_str(), W_OK) != 0)
    throw std::system_error(errno, std::generic_category(), "cannot create " + table);
  const Suite suite = suite_of(arguments);
  Input input(arguments.input);
  Context context(arguments.options);
  Verifier verifier(context, suite);
  if (arguments.append) verifier.open_keys(table, /*may_append=*/true);
  const LoadedKeys loaded = load_lines(input, suite, verifier, arguments.first_index);
  if (!arguments.append) verifier.save_keys(table);
  tell(fmt::format("saved {} in {}, from index {}", count_of(loaded.size(), "key", "keys"), table,
                   loaded.first_index));
  const bool are_valid = std::ranges::count(loaded, Verdict::valid) == std::ssize(loaded);
  return are_valid ? all_computed : some_records_failed;
}

}  // namespace pairbatch::cli
