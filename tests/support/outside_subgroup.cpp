#include "tests/support/outside_subgroup.hpp"

#include <pairbatch/status.hpp>

#include "host/runtime/vector_files.hpp"

namespace pairbatch::testing {

std::vector<KnownAnswer> outside_subgroup(const pairing::Curve& curve) {
  simdjson::dom::parser parser;
  std::vector<KnownAnswer> answers;
  for (const simdjson::dom::element record :
       parser.load_many(SOURCE_DIR "/tests/data/outside-subgroup.jsonl")) {
    if (std::string_view(record["curve"]) != curve.name) continue;
    const std::string side(record["outside"]);
    KnownAnswer& answer = answers.emplace_back();
    answer.note = side + " is " + std::string(record["note"]);
    for (const char* key : {"p", "q"}) append_element(answer.record, curve, record[key]);
    answer.result.resize(curve.result_bytes());
    answer.result.front() = static_cast<std::uint8_t>(side == "p" ? Status::p_outside_subgroup
                                                                  : Status::q_outside_subgroup);
  }
  return answers;
}

}  // namespace pairbatch::testing
