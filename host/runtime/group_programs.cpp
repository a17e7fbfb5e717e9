#include "host/runtime/group_programs.hpp"

#include <algorithm>
#include <tuple>

#include <fmt/format.h>
#include <pairbatch/error.hpp>
#include <pairbatch/status.hpp>

#include "host/runtime/group_facts.hpp"
#include "host/runtime/known_answers.hpp"
#include "host/runtime/local_kernel.hpp"
#include "host/runtime/program_cache.hpp"
#include "host/runtime/vector_files.hpp"
#include "host/support/embedded_files.hpp"
#include "host/support/integers.hpp"

namespace pairbatch::groups {
namespace {

mpz_class order_on(const pairing::Curve& curve) {
  const GroupFacts facts(curve);
  return curve.needs_subgroup_check() ? facts.r : facts.order;
}

}  // namespace

const GroupPrograms& GroupPrograms::of(const pairing::Curve& curve, Kind kind,
                                       Coordinates coordinates) {
  static std::mutex mutex;
  static std::map<std::tuple<const pairing::Curve*, Kind, Coordinates>, GroupPrograms> kits;
  if (kind == Kind::g2 && !curve.has_second_group()) kind = Kind::g1;
  const std::lock_guard lock(mutex);
  return kits.try_emplace({&curve, kind, coordinates}, curve, kind, coordinates).first->second;
}

GroupPrograms::GroupPrograms(const pairing::Curve& curve, Kind kind, Coordinates coordinates)
    : group{curve, kind, order_on(curve), coordinates}, recoding(group) {
  curve.is_user_defined ? make_known_multiple() : read_known_multiple();
}

// The CPU's multiple, which must lead back to the element under the inverse scalar.
void GroupPrograms::make_known_multiple() {
  const pairing::Curve& curve = group.curve;
  const KnownAnswer answer = known_answers(curve, curve.pairings().front()).back();
  generator_ = group.kind == Kind::gt ? answer.result : answer.record;
  generator_.resize(group.element_bytes());

  mpz_class n = sqrt(group.order * group.order / 2);
  mpz_class inverse;
  while (mpz_invert(inverse.get_mpz_t(), n.get_mpz_t(), group.order.get_mpz_t()) == 0) ++n;
  Bytes recoded(program(Operation::multiply).record_bytes);
  recode(record_of(generator_, n), recoded);
  const Bytes multiple =
      LocalKernel(curve.field, program(Operation::multiply)).worker.compute({}, recoded);
  known_record_ = record_of(multiple, inverse);
  known_result_ = generator_;
  known_result_.push_back(static_cast<std::uint8_t>(Status::ok));
}

Bytes GroupPrograms::record_of(Bytes element, const mpz_class& n) const {
  element.resize(group.element_bytes());
  std::ranges::copy(big_endian(n, group.scalar_bytes()), std::back_inserter(element));
  return element;
}

void GroupPrograms::read_known_multiple() {
  const pairing::Curve& curve = group.curve;
  const Kind kind = group.kind;
  const simdjson::padded_string text(embedded_file("vectors/groups.jsonl"));
  simdjson::dom::parser parser;
  for (const simdjson::dom::element entry : parser.parse_many(text, text.size())) {
    const auto has = [&](const char* key, std::string_view value) {
      return std::string_view(entry[key]) == value;
    };
    if (!has("curve", curve.name) || !has("group", name_of(kind))) continue;
    const auto append = kind == Kind::gt ? append_value : append_element;
    append(generator_, curve, entry["p"]);
    known_record_ = record_of(generator_, mpz_class(entry["n"].get_c_str().value(), 16));
    append(known_result_, curve, entry["multiple"]);
    known_result_.push_back(static_cast<std::uint8_t>(Status::ok));
    return;
  }
  throw std::logic_error(
      fmt::format("vectors/groups.jsonl has no line for {} of {}", name_of(kind), curve.name));
}

const program::Program& GroupPrograms::program(Operation operation) const {
  const std::lock_guard lock(mutex_);
  if (const auto known = programs_.find(operation); known != programs_.end()) return known->second;
  const std::string name =
      fmt::format("{} {} {}", name_of(group.kind), static_cast<int>(group.coordinates),
                  static_cast<int>(operation));
  const auto trace = [&] { return program_for(group, recoding, operation); };
  return programs_.emplace(operation, cached_program(group.curve, name, trace)).first->second;
}

std::size_t GroupPrograms::record_bytes(Operation operation) const {
  return groups::record_bytes(group, operation, group.scalar_bytes());
}

std::size_t GroupPrograms::result_bytes(Operation operation) const {
  return groups::result_bytes(group, operation);
}

void GroupPrograms::recode(View records, std::span<std::uint8_t> recoded) const {
  const std::size_t element = group.element_bytes();
  const std::size_t scalar = group.scalar_bytes();
  for (; !records.empty(); records = records.subspan(element + scalar)) {
    std::copy_n(records.begin(), element, recoded.begin());
    recoding.lay_out(records.subspan(element, scalar), recoded.subspan(element, recoding.bytes()));
    recoded = recoded.subspan(element + recoding.bytes());
  }
}

void GroupPrograms::self_test(const std::function<Bytes(View records)>& multiply,
                              std::size_t count) const {
  Bytes records;
  Bytes expected;
  for (std::size_t i = 0; i < count; ++i) {
    records.insert(records.end(), known_record_.begin(), known_record_.end());
    if (i % 2 == 1) {
      expected.insert(expected.end(), known_result_.begin(), known_result_.end());
      continue;
    }
    records[i * known_record_.size()] = 0xff;
    expected.resize(expected.size() + known_result_.size());
    expected.back() = static_cast<std::uint8_t>(Status::p_malformed);
  }
  if (multiply(records) == expected) return;
  throw Error(ErrorCode::wrong_result, fmt::format("it failed the known multiple in {} of {}",
                                                   name_of(group.kind), group.curve.name));
}

}  // namespace pairbatch::groups
