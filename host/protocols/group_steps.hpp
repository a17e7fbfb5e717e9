// A group's operations on whole arrays of members, as steps of a plan.
#pragma once

#include <pairbatch/status.hpp>

#include "host/runtime/group_programs.hpp"
#include "host/runtime/reduce.hpp"

namespace pairbatch::groups {

// A member means nothing unless its status, one byte, is `ok`.
struct Members {
  Array statuses;
  Array members;
};

class GroupSteps {
 public:
  GroupSteps(Executor& its_executor, const GroupPrograms& its_programs)
      : executor(its_executor), programs(its_programs), group(programs.group) {}

  [[nodiscard]] Array map(Operation operation, const Array& records) const {
    return executor.map(programs.program(operation), records);
  }

  // From raw elements. Only the second has the subgroup check.
  [[nodiscard]] Members read(const Array& elements) const {
    return split(map(Operation::read, elements));
  }
  [[nodiscard]] Members validate(const Array& elements) const {
    return split(map(Operation::validate, elements));
  }
  [[nodiscard]] Array read(View valid_elements) const {
    return read(executor.upload(valid_elements, group.element_bytes())).members;
  }

  // From the bytes in use of valid keys. Nothing is tested, and anything else gives nonsense.
  [[nodiscard]] Array trust(const Rows& elements) const {
    return map(Operation::trust, executor.upload(elements));
  }

  // The one that the curve's standard or vectors name, for a group of points.
  [[nodiscard]] Array generator() const;

  // A member for each segment.
  [[nodiscard]] Array sums(const Array& members, const Segments& segments) const;

  // The scalars are big-endian, and one may serve for all. No branch or address depends on them.
  [[nodiscard]] Array scale(std::span<const View> scalars, const Array& members) const;
  [[nodiscard]] Array scale(const mpz_class& scalar, const Array& members) const;
  [[nodiscard]] Array recoded(std::span<const View> scalars) const;  // as those programs take them

  // In compressed form, with no branch on their values.
  [[nodiscard]] std::vector<Bytes> encode(const Array& members) const;

  Executor& executor;
  const GroupPrograms& programs;
  const Description& group;

 private:
  [[nodiscard]] Members split(const Array& results) const;
};

// From the program's form, with its flag byte, to the one that users have.
Bytes compressed_form(const Description& group, View packed);

}  // namespace pairbatch::groups
