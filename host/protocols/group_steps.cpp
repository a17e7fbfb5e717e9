#include "host/protocols/group_steps.hpp"

#include <array>

#include "host/support/integers.hpp"

namespace pairbatch::groups {

Members GroupSteps::split(const Array& results) const {
  const std::size_t start = padded(group.curve.field, 1);
  return {results.column(0, 1), results.column(start, results.width - start)};
}

Array GroupSteps::generator() const {
  return read(programs.facts.generators.at(static_cast<std::size_t>(group.side())));
}

Array GroupSteps::sums(const Array& members, const Segments& segments) const {
  return reduce(executor, programs.program(Operation::combine), members, segments);
}

Array GroupSteps::recoded(std::span<const View> scalars) const {
  const Recoding& recoding = programs.recoding();
  const Rows digits = executor.stage(scalars.size(), padded(group.curve.field, recoding.bytes()));
  for (std::size_t i = 0; i < digits.size(); ++i)
    recoding.lay_out(scalars[i], digits[i].first(recoding.bytes()));
  return executor.upload(digits);
}

Array GroupSteps::scale(std::span<const View> scalars, const Array& members) const {
  Array digits = recoded(scalars);
  if (scalars.size() == 1) digits = executor.gather(digits, Indices(members.count, 0));
  return executor.map(programs.program(Operation::scale), std::array{digits, members});
}

Array GroupSteps::scale(const mpz_class& scalar, const Array& members) const {
  const Bytes bytes = big_endian(scalar, group.scalar_bytes());
  return scale(std::array{View(bytes)}, members);
}

std::vector<Bytes> GroupSteps::encode(const Array& members) const {
  const Rows packed = executor.download(map(Operation::encode, members));
  std::vector<Bytes> compressed(packed.size());
  for (std::size_t i = 0; i < packed.size(); ++i) compressed[i] = compressed_form(group, packed[i]);
  return compressed;
}

Bytes compressed_form(const Description& group, View packed) {
  Bytes compressed = copy_of(packed.last(group.compressed_bytes()));
  compressed.front() |= packed.front();
  return compressed;
}

}  // namespace pairbatch::groups
