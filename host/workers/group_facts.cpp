#include "host/workers/group_facts.hpp"

#include <fmt/format.h>

#include "host/support/embedded_files.hpp"
#include "host/workers/vector_files.hpp"

namespace pairbatch {

GroupFacts::GroupFacts(const pairing::Curve& curve) {
  const simdjson::padded_string text(
      embedded_file(fmt::format("vectors/{}.params.json", curve.name)));
  simdjson::dom::parser parser;
  const simdjson::dom::element facts = parser.parse(text);
  order = facts["order"].get_c_str().value();
  r = facts["r"].get_c_str().value();
  append_element(generators[0], curve, facts["generator"]);
  append_element(generators[1], curve,
                 facts[curve.has_second_group() ? "generator_q" : "generator"]);
}

}  // namespace pairbatch
