#include "tests/support/outside_subgroup.hpp"

#include <fstream>

#include <pairbatch/status.hpp>

#include "host/runtime/vector_files.hpp"

namespace pairbatch::testing {

std::vector<KnownAnswer> outside_subgroup(const pairing::Curve& curve) {
  std::ifstream file(SOURCE_DIR "/tests/data/outside-subgroup.jsonl");
  std::vector<KnownAnswer> answers;
  for (std::string line; std::getline(file, line);) {
    const auto record = nlohmann::json::parse(line);
    if (record["curve"] != curve.name) continue;
    const std::string side = record["outside"];
    KnownAnswer& answer = answers.emplace_back();
    answer.note = side + " is " + record["note"].get<std::string>();
    for (const char* key : {"p", "q"}) append_element(answer.record, curve, record[key]);
    answer.result.resize(curve.result_bytes());
    answer.result.front() = static_cast<std::uint8_t>(side == "p" ? Status::p_outside_subgroup
                                                                  : Status::q_outside_subgroup);
  }
  return answers;
}

}  // namespace pairbatch::testing
