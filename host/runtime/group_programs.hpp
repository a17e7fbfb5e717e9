#pragma once

#include <functional>
#include <map>
#include <mutex>

#include <pairbatch/suite.hpp>

#include "kernels/groups/programs.hpp"

namespace pairbatch::groups {

using View = std::span<const std::uint8_t>;

// What the host needs of a group. Each program is recorded once for the process, on first use.
//
// The host's records are the programs', except that a scalar is a plain big-endian integer.
class GroupPrograms {
 public:
  // A curve whose pairings take both arguments from one group has the same kit for both.
  static const GroupPrograms& of(const pairing::Curve& curve, Kind kind,
                                 Coordinates coordinates = {});

  GroupPrograms(const pairing::Curve& curve, Kind kind, Coordinates coordinates);

  [[nodiscard]] const program::Program& program(Operation operation) const;
  [[nodiscard]] std::size_t record_bytes(Operation operation) const;
  [[nodiscard]] std::size_t result_bytes(Operation operation) const;

  // From the host's records for `multiply` to the program's.
  void recode(View records, std::span<std::uint8_t> recoded) const;

  // Has so many records multiplied, which are in turn a bad one and the group's known
  // multiple. Throws Error unless every result is right.
  void self_test(const std::function<Bytes(View records)>& multiply, std::size_t count) const;

  [[nodiscard]] View generator() const { return generator_; }

  const Description group;
  const Recoding recoding;

 private:
  void read_known_multiple();
  void make_known_multiple();
  [[nodiscard]] Bytes record_of(Bytes element, const mpz_class& n) const;

  Bytes generator_;
  Bytes known_record_;
  Bytes known_result_;
  mutable std::mutex mutex_;
  mutable std::map<Operation, program::Program> programs_;
};

}  // namespace pairbatch::groups
