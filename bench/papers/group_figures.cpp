#include "bench/papers/group_figures.hpp"

#include <fmt/format.h>

#include "kernels/groups/scalar_multiplication.hpp"

namespace pairbatch::bench {
namespace {

using groups::Kind;
using groups::Member;

// A group that doubles as it adds, as one with no cheap multiple must.
class DoublingByAdding final : public groups::Addition {
 public:
  explicit DoublingByAdding(const Addition& operations) : operations_(operations) {}

  [[nodiscard]] Member identity() const override { return operations_.identity(); }
  [[nodiscard]] Member add(const Member& a, const Member& b) const override {
    return operations_.add(a, b);
  }
  [[nodiscard]] Member negative(const Member& a) const override { return operations_.negative(a); }
  [[nodiscard]] Member shifted(const Member& a, int times) const override {
    return times == 0 ? a : shifted(add(a, a), times - 1);
  }
  [[nodiscard]] Member mapped(const Member& a) const override { return operations_.mapped(a); }

 private:
  const Addition& operations_;
};

std::string name_of(const GroupPrograms& programs, std::string_view what) {
  const groups::Description& group = programs.group;
  return fmt::format("{} {} {} {} {}", group.curve.name, name_of(group.kind),
                     group.variant.takes_plain_ld, group.variant.packs_in_version_2, what);
}

}  // namespace

Figures multiple_by(Stopwatch& watch, const GroupPrograms& programs, Way way) {
  const groups::Description& group = programs.group;
  const Field& field = group.curve.field;
  return watch.measure(name_of(programs, std::to_string(static_cast<int>(way))), field, [&] {
    groups::Decomposition decomposition = group.decomposition();
    if (way != Way::split) decomposition.parts = 1;
    if (way == Way::by_adding) decomposition.radix = 2;
    const groups::Recoding recoding(group, decomposition);
    const std::uint32_t bytes = group.element_bytes();
    return program::trace(field, bytes + recoding.bytes(), bytes, [&] {
      const std::unique_ptr<groups::GroupOperations> operations = operations_of(group);
      const DoublingByAdding plain(*operations);
      const groups::Addition* addition = operations.get();
      if (way == Way::by_adding) addition = &plain;
      const Member base = operations->from(operations->read(0).argument);
      write(field, bytes, operations->to_raw(scalar_multiple(*addition, recoding, bytes, base)), 0);
    });
  });
}

double seconds_for(Stopwatch& watch, const GroupPrograms& programs, Operation operation) {
  return watch
      .measure(name_of(programs, name_of(operation)), programs.group.curve.field,
               [&] { return programs.program(operation)->program; })
      .seconds;
}

const GroupPrograms& group_named(std::string_view name, groups::Variant variant) {
  const Kind kind = name.ends_with(" gt") ? Kind::gt : name.ends_with(" g2") ? Kind::g2 : Kind::g1;
  variant.packs_in_version_2 = name.ends_with(" g1-v2");
  return GroupPrograms::of(curve_named(name.substr(0, name.find(' '))), kind, variant);
}

}  // namespace pairbatch::bench
