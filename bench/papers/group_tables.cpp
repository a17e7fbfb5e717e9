#include "bench/papers/group_tables.hpp"

#include "bench/papers/markdown.hpp"
#include "host/runtime/group_programs.hpp"
#include "host/runtime/pairing_plans.hpp"
#include "kernels/groups/scalar_multiplication.hpp"
#include "kernels/pairing/programs.hpp"

namespace pairbatch::bench {
namespace {

using groups::GroupPrograms;
using groups::Kind;
using groups::Member;
using groups::Operation;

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

// Each has the savings of those before it.
enum class Way { by_adding, with_cheap_shifts, split };

std::string name_of(const GroupPrograms& programs, std::string_view what) {
  const groups::Description& group = programs.group;
  return fmt::format("{} {} {} {}", group.curve.name, name_of(group.kind),
                     static_cast<int>(group.coordinates), what);
}

// With no test of the element.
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
      write(field, bytes, operations->to_raw(scalar_multiple(*addition, recoding, bytes, base)));
    });
  });
}

double seconds_for(Stopwatch& watch, const GroupPrograms& programs, Operation operation) {
  return watch
      .measure(name_of(programs, name_of(operation)), programs.group.curve.field,
               [&] { return programs.program(operation)->program; })
      .seconds;
}

// Of a name such as "k8", or "k8 g2".
const GroupPrograms& group_named(std::string_view name, groups::Coordinates coordinates = {}) {
  const Kind kind = name.ends_with(" gt") ? Kind::gt : name.ends_with(" g2") ? Kind::g2 : Kind::g1;
  return GroupPrograms::of(curve_named(name.substr(0, name.find(' '))), kind, coordinates);
}

std::string gain(double before, double after) { return fmt::format("{:.1f}", before / after); }

std::string cheap_shifts(Stopwatch& watch) {
  std::vector<Row> rows = {{"Curve", "Shortcut", "His gain", "Our products", "By adding, us",
                            "With it, us", "Our gain"}};
  for (Row row : std::vector<Row>{{"e2-239", "doubling", "5.3"},
                                  {"e2-307", "doubling", "5.2"},
                                  {"e2-457", "doubling", "5.1"},
                                  {"e3-97", "tripling", ""},
                                  {"h2-103", "octupling", ""},
                                  {"h2-367", "octupling", ""},
                                  {"h5-89", "times 5", ""},
                                  {"h7-29", "times 7", ""}}) {
    const Figures before = multiple_by(watch, group_named(row[0]), Way::by_adding);
    const Figures after = multiple_by(watch, group_named(row[0]), Way::with_cheap_shifts);
    row.insert(row.end(), {fmt::format("{}; {}", cli::with_commas(before.cost.products),
                                       cli::with_commas(after.cost.products)),
                           microseconds(before.seconds), microseconds(after.seconds),
                           gain(before.seconds, after.seconds)});
    rows.push_back(row);
  }
  return table("Cheap doubling, tripling and octupling", rows);
}

std::string splitting(Stopwatch& watch) {
  std::vector<Row> rows = {{"Curve", "His gain", "Parts", "Our products", "Whole scalar, us",
                            "Split, us", "Our gain", "With the tests, us"}};
  for (Row row : std::vector<Row>{
           {"otz-83", "2.2"},    {"otz-97", "2.0"},  {"otz-41", "2.9"},  {"otz-47", "3.1"},
           {"tz2-79", "2.0"},    {"tz2-103", "2.0"}, {"tz2-157", "1.8"}, {"tz3-43", ""},
           {"tzp-160", ""},      {"e2-239", ""},     {"e3-97", ""},      {"h2-103", ""},
           {"nss-512", ""},      {"k8", ""},         {"k10 g2", ""},     {"bn254", ""},
           {"bn254 g2", ""},     {"bn254 gt", ""},   {"bls12-381", ""},  {"bls12-381 g2", ""},
           {"bls12-381 gt", ""}, {"e2-239 gt", ""}}) {
    const GroupPrograms& programs = group_named(row[0]);
    const Figures before = multiple_by(watch, programs, Way::with_cheap_shifts);
    const Figures after = multiple_by(watch, programs, Way::split);
    row.insert(row.end(), {std::to_string(programs.recoding().decomposition().parts),
                           fmt::format("{}; {}", cli::with_commas(before.cost.products),
                                       cli::with_commas(after.cost.products)),
                           microseconds(before.seconds), microseconds(after.seconds),
                           gain(before.seconds, after.seconds),
                           microseconds(seconds_for(watch, programs, Operation::multiply))});
    rows.push_back(row);
  }
  return table("Splitting the scalar", rows);
}

std::string coordinates(Stopwatch& watch) {
  std::vector<Row> rows = {{"Curve", "His `ld`, us", "His `cld`, us", "His saving", "Our products",
                            "Our `ld`, us", "Our `cld`, us", "Our saving"}};
  for (Row row : std::vector<Row>{{"otz-83", "309.4", "297.6", "4%"},
                                  {"otz-97", "454.8", "435.5", "4%"},
                                  {"otz-41", "209.7", "209.7", "0%"},
                                  {"otz-47", "248.3", "252.5", "-2%"}}) {
    const Figures plain =
        multiple_by(watch, group_named(row[0], groups::Coordinates::ld), Way::split);
    const Figures compressed =
        multiple_by(watch, group_named(row[0], groups::Coordinates::cld), Way::split);
    row.insert(row.end(), {fmt::format("{}; {}", cli::with_commas(plain.cost.products),
                                       cli::with_commas(compressed.cost.products)),
                           microseconds(plain.seconds), microseconds(compressed.seconds),
                           saving(plain.seconds, compressed.seconds)});
    rows.push_back(row);
  }
  return table("Compressed Lopez-Dahab coordinates", rows);
}

std::string compression(Stopwatch& watch) {
  std::vector<Row> rows = {
      {"Group", "Their factor", "Elements", "Compressed", "Compress, us", "Decompress, us"}};
  for (Row row : std::vector<Row>{{"e2-239", "2"},
                                  {"tz2-103", "3"},
                                  {"e2-239 gt", "2"},
                                  {"h2-103 gt", "3"},
                                  {"e3-97 gt", ""},
                                  {"bls12-381 gt", ""}}) {
    const GroupPrograms& programs = group_named(row[0]);
    row.insert(row.end(),
               {std::to_string(programs.group.element_bytes() / programs.group.curve.field.bytes()),
                std::to_string(programs.group.packed_elements()),
                microseconds(seconds_for(watch, programs, Operation::compress)),
                microseconds(seconds_for(watch, programs, Operation::decompress))});
    rows.push_back(row);
  }
  return table("Compression", rows);
}

double seconds_with_fixed(Stopwatch& watch, const pairing::Curve& curve, pairing::Method method,
                          pairing::Side side) {
  const auto residue = [&] {
    const program::Specialiser formula = with_fixed_side(curve, method, {}, side);
    PlanWorker precomputation(
        DeviceEngine::local(curve.field),
        plan_of_one_map({uncached_program(curve.field, "precompute", formula.precomputation())}));
    const Bytes constants = precomputation.compute({}, Bytes(curve.record_bytes()));
    return formula.residue(constants, curve.result_bytes());
  };
  const std::string name = fmt::format("{} fixed {}", curve.name, static_cast<int>(side));
  return watch.measure(name, curve.field, residue).seconds;
}

std::string pairings(Stopwatch& watch) {
  std::vector<Row> rows = {
      {"On", "Whole pairing, us", "Fixed p, us", "Fixed q, us", "Each pair of a long product, us"}};
  for (const std::string name :
       {"bls12-381", "bn254", "k8", "nss-512", "ss-512", "tz2-103", "e2-239", "e3-97", "h2-103"}) {
    const pairing::Curve& curve = curve_named(name);
    const pairing::Method method = usual_method(curve);
    const auto loop = [&] { return miller_program(curve, method, {}); };
    const double in_a_product = watch.measure(name + " loop", curve.field, loop).seconds +
                                seconds_for(watch, group_named(name + " gt"), Operation::combine);
    rows.push_back({name, microseconds(watch.measure({name}).seconds),
                    microseconds(seconds_with_fixed(watch, curve, method, pairing::Side::p)),
                    microseconds(seconds_with_fixed(watch, curve, method, pairing::Side::q)),
                    microseconds(in_a_product)});
  }
  return table("A fixed argument, and one final exponentiation", rows);
}

}  // namespace

std::string group_tables(Stopwatch& watch) {
  std::string tables;
  for (const auto part : {cheap_shifts, splitting, coordinates, compression, pairings}) {
    tables += part(watch);
  }
  return tables;
}

}  // namespace pairbatch::bench
