#include "host/workers/known_answers.hpp"

#include <algorithm>
#include <stdexcept>

#include <fmt/format.h>
#include <pairbatch/error.hpp>
#include <pairbatch/status.hpp>
#include <simdjson.h>

#include "host/encoding/hex.hpp"
#include "host/support/embedded_files.hpp"

namespace pairbatch {
namespace {

// Appends a first byte and `count` elements: those of the list, then zeros.
void append(std::vector<std::uint8_t>& bytes, std::uint8_t first, simdjson::dom::array list,
            std::size_t count, std::size_t width) {
  bytes.push_back(first);
  std::size_t offset = bytes.size();
  bytes.resize(offset + count * width);
  for (const std::string_view digits : list) {
    if (decode_hex(digits, std::span(bytes).subspan(offset, width)) != HexResult::ok) {
      throw std::logic_error("a built-in known answer is not hex");
    }
    offset += width;
  }
}

// Changes the coefficient of x in q's last coordinate. Only its negative would be on the curve.
KnownAnswer moved_off_the_curve(const pairing::Curve& curve, KnownAnswer answer) {
  answer.note = "q off the curve";
  const std::size_t q = curve.element_bytes();
  std::uint8_t& lowest = answer.record[q + 2UL * answer.record[q] * curve.field.bytes()];
  const int x = 1 << curve.field.digit_bits();
  const int digit = lowest & (x - 1) * x;
  lowest = static_cast<std::uint8_t>(lowest ^ (digit == 0 ? x : digit));
  std::ranges::fill(answer.result, 0);
  answer.result.front() = static_cast<std::uint8_t>(Status::q_off_curve);
  return answer;
}

}  // namespace

std::vector<KnownAnswer> known_answers(const pairing::Curve& curve, pairing::Pairing pairing) {
  const simdjson::padded_string text(embedded_file(fmt::format("vectors/{}.jsonl", curve.name)));
  simdjson::dom::parser parser;
  std::vector<KnownAnswer> answers;
  for (const simdjson::dom::element record : parser.parse_many(text, text.size())) {
    KnownAnswer& answer = answers.emplace_back();
    answer.note = std::string_view(record["note"]);
    for (const char* key : {"p", "q"}) {
      const simdjson::dom::array point = record[key];
      append(answer.record, static_cast<std::uint8_t>(point.size() / 2), point, curve.coordinates(),
             curve.field.bytes());
    }
    append(answer.result, static_cast<std::uint8_t>(Status::ok), record[name_of(pairing)],
           curve.embedding_degree(), curve.field.bytes());
  }
  return answers;
}

void prove(Worker& worker, const pairing::Curve& curve, pairing::Pairing pairing,
           pairing::Shape shape, std::size_t count) {
  std::vector<KnownAnswer> answers = known_answers(curve, pairing);
  std::erase_if(answers, [&](const KnownAnswer& answer) {
    return !takes(shape, curve.shape_of(answer.record.data()));
  });
  answers.insert(answers.begin(), moved_off_the_curve(curve, answers.front()));

  std::vector<std::uint8_t> records;
  for (std::size_t i = 0; i < count; ++i) {
    const std::vector<std::uint8_t>& record = answers[i % answers.size()].record;
    records.insert(records.end(), record.begin(), record.end());
  }
  const std::vector<std::uint8_t> results = worker.compute(shape, records);

  for (std::size_t i = 0; i < count; ++i) {
    const KnownAnswer& answer = answers[i % answers.size()];
    if (!std::equal(answer.result.begin(), answer.result.end(),
                    &results[i * curve.result_bytes()])) {
      throw Error(ErrorCode::wrong_result,
                  fmt::format("it failed the known answer \"{}\" for {} on {}", answer.note,
                              name_of(pairing), curve.name));
    }
  }
}

}  // namespace pairbatch
