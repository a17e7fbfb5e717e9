#include "host/api/tuning_table.hpp"

#include <cstdlib>
#include <fstream>

#include <simdjson.h>

#include "host/support/require.hpp"

namespace pairbatch {
namespace {

constexpr std::size_t longest_table = 1 << 20;

TuningTable table_in(const char* path) try {
  std::ifstream file(path, std::ios::binary);
  std::string text(longest_table + 1, '\0');
  file.read(text.data(), std::ssize(text));
  require(file.is_open() && !file.bad(), "it cannot be read");
  text.resize(static_cast<std::size_t>(file.gcount()));
  require(text.size() <= longest_table, "it is over the limit of 1 MiB");
  if (text.starts_with("\xef\xbb\xbf")) text.erase(0, 3);

  simdjson::dom::parser parser;
  const simdjson::dom::element root = parser.parse(text);
  const std::int64_t version = root["format_version"];
  require(version == 1, "it is in version {}, and this program reads version 1", version);
  TuningTable table;
  for (const simdjson::dom::element row : root["tunings"]) {
    const Tuning tuning = {std::string(row["engine"]), std::uint64_t{row["batch"]}};
    require(tuning.batch <= largest_batch, "a batch may have at most {} records", largest_batch);
    table[{std::string(row["description"]), std::string(row["curve"])}] = tuning;
  }
  return table;
} catch (const simdjson::simdjson_error& error) {
  throw Error(ErrorCode::invalid_argument,
              fmt::format("it is not a tuning table in UTF-8 JSON ({})", error.what()));
}

}  // namespace

TuningTable users_tuning_table() {
  const char* const path = std::getenv("PAIRBATCH_TUNING");
  if (path == nullptr || *path == '\0') return {};
  try {
    return table_in(path);
  } catch (const Error& error) {
    throw Error(error.code(), fmt::format("PAIRBATCH_TUNING names {}, but {}", path, error.what()));
  }
}

}  // namespace pairbatch
