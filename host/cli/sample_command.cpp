#include <algorithm>
#include <random>

#include <pairbatch/pairbatch.hpp>

#include "host/cli/commands.hpp"
#include "host/cli/messages.hpp"
#include "host/cli/output.hpp"
#include "host/encoding/json_text.hpp"
#include "host/encoding/raw_header.hpp"

namespace pairbatch::cli {

ExitStatus sample(const Arguments& arguments) {
  constexpr std::uint64_t records_in_a_write = 4096;
  const CurveInfo info = curve(arguments.curve);
  Sampler sampler(info.name, arguments.seed ? *arguments.seed : std::random_device()(),
                  arguments.shape);
  Output output(arguments.output);
  if (arguments.is_raw()) output.write(RawHeader{info.name}.encode());

  Progress progress(output.is_terminal());
  std::string text;
  for (std::uint64_t done = 0; done < arguments.count;) {
    const std::size_t count = std::min(records_in_a_write, arguments.count - done);
    const std::vector<std::uint8_t> records = sampler.next(count);
    if (arguments.is_raw()) {
      text.assign(records.begin(), records.end());
    } else {
      text.clear();
      for (std::size_t offset = 0; offset < records.size(); offset += info.record_bytes) {
        json::append_record(text, info, std::span(records).subspan(offset, info.record_bytes));
      }
    }
    output.write(text);
    done += count;
    progress.show(done, static_cast<double>(done) / static_cast<double>(arguments.count));
  }
  output.finish();
  return all_computed;
}

}  // namespace pairbatch::cli
