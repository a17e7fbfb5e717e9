#include <algorithm>
#include <random>
#include <stdexcept>

#include <pairbatch/pairbatch.hpp>

#include "host/cli/commands.hpp"
#include "host/cli/messages.hpp"
#include "host/cli/output.hpp"
#include "host/cli/suite_options.hpp"
#include "host/encoding/claim_codec.hpp"
#include "host/encoding/json_text.hpp"
#include "host/encoding/raw_header.hpp"

namespace pairbatch::cli {
namespace {

// draw(text, count) appends so many records.
template <class Draw>
void write_records(const Arguments& arguments, std::string_view header, const Draw& draw) {
  constexpr std::uint64_t records_in_a_write = 4096;
  Output output(arguments);
  output.write(header);
  Progress progress(output.is_terminal());
  std::string text;
  for (std::uint64_t done = 0; done < arguments.count;) {
    const std::size_t count = std::min(records_in_a_write, arguments.count - done);
    text.clear();
    draw(text, count);
    output.write(text);
    done += count;
    progress.show(done, static_cast<double>(done) / static_cast<double>(arguments.count));
  }
  output.finish();
}

void sample_points(const Arguments& arguments, std::uint64_t seed) {
  const CurveInfo info = curve(arguments.curve);
  Sampler sampler(info.name, seed, arguments.shape);
  const std::string header = arguments.is_raw() ? RawHeader{info.name}.encode() : "";
  write_records(arguments, header, [&](std::string& text, std::size_t count) {
    const std::vector<std::uint8_t> records = sampler.next(count);
    if (arguments.is_raw()) {
      text.append(records.begin(), records.end());
      return;
    }
    for (std::size_t offset = 0; offset < records.size(); offset += info.record_bytes) {
      json::append_record(text, info, std::span(records).subspan(offset, info.record_bytes),
                          arguments.notation.numbers);
    }
  });
}

void sample_signatures(const Arguments& arguments, std::uint64_t seed) {
  if (arguments.is_raw()) {
    throw std::invalid_argument("signatures have no raw format; leave out --format raw");
  }
  const Suite suite = suite_of(arguments);
  Context context({.devices = {"cpu"}});
  ClaimCodec codec(context, suite, arguments.notation.encoding);
  ClaimSampler sampler(suite, seed, arguments.messages);
  write_records(arguments, {}, [&](std::string& text, std::size_t count) {
    std::vector<Claim> claims = sampler.next(count);
    codec.from_compressed(claims);
    for (const Claim& claim : claims) {
      json::append_byte_members(text, {},
                                {{"pk", std::get<Bytes>(claim.keys.front())},
                                 {"msg", claim.messages.front()},
                                 {"sig", claim.signature}},
                                arguments.notation.bytes);
    }
  });
}

}  // namespace

ExitStatus sample(const Arguments& arguments) {
  const std::uint64_t seed = arguments.seed ? *arguments.seed : std::random_device()();
  (arguments.signatures ? sample_signatures : sample_points)(arguments, seed);
  return all_computed;
}

}  // namespace pairbatch::cli
