#include "host/protocols/hashing.hpp"

namespace pairbatch::signature {
namespace {

using groups::Operation;

// The compressed point that try-and-increment offers for one counter.
void draw_candidate(Expander& expander, const Field& field, View message, std::uint8_t counter,
                    std::span<std::uint8_t> candidate) {
  const bool is_binary = field.characteristic() == 2;
  const auto digits = static_cast<std::size_t>(field.degree());
  Bytes uniform(1 + (is_binary ? field.bytes() : digits));
  expander.expand({message, {&counter, 1}}, uniform);
  std::ranges::fill(candidate, 0);
  candidate.front() = static_cast<std::uint8_t>(1 + uniform.front() % field.characteristic());
  const std::span<std::uint8_t> coordinate = candidate.subspan(1, field.bytes());
  if (is_binary) {
    std::copy(uniform.begin() + 1, uniform.end(), coordinate.begin());
    coordinate.front() &= field.top_bits();
    return;
  }
  for (std::size_t i = 0; i < digits; ++i) {
    coordinate[coordinate.size() - 1 - i / 4] |=
        static_cast<std::uint8_t>(uniform[1 + i] % 3 << 2 * (i % 4));
  }
}

// A candidate is a point at least one time in three, so all 256 fail one time in 2^149.
Array try_and_increment(const groups::GroupSteps& steps, Tag tag, std::span<const View> messages) {
  Executor& executor = steps.executor;
  const std::size_t element_bytes = steps.group.element_bytes();
  Expander expander(tag);
  std::vector<Array> rounds;
  std::uint32_t tried = 0;
  Indices accepted(messages.size());  // among the candidates of all rounds
  Indices pending = counting(messages.size());
  do {
    if (rounds.size() == 256) throw Error(ErrorCode::wrong_result, "a message hashes to no point");
    const Rows candidates = executor.stage(pending.size(), steps.group.compressed_bytes());
    for (std::size_t i = 0; i < pending.size(); ++i) {
      draw_candidate(expander, steps.group.curve.field, messages[pending[i]],
                     static_cast<std::uint8_t>(rounds.size()), candidates[i]);
    }
    const Array results = steps.map(Operation::decompress, executor.upload(candidates));
    rounds.push_back(results.column(0, element_bytes));
    const Rows statuses = executor.download(results.column(element_bytes, 1));
    for (std::size_t i = 0; const std::uint32_t message : std::exchange(pending, {})) {
      accepted[message] = tried++;
      if (Status{statuses[i++].front()} != Status::ok) pending.push_back(message);
    }
  } while (!pending.empty());
  return steps.read(executor.gather(executor.join(rounds), accepted)).members;
}

}  // namespace

std::size_t uniform_bytes(const groups::Description& group) {
  return 2UL * group.degree() * (group.curve.field.bytes() + 16);
}

void expand_messages(Tag tag, std::span<const View> messages, std::span<std::uint8_t> uniform) {
  if (messages.empty()) return;
  Expander expander(tag);
  const std::size_t width = uniform.size() / messages.size();
  for (std::size_t i = 0; i < messages.size(); ++i)
    expander.expand({messages[i]}, uniform.subspan(i * width, width));
}

// A long message is sooner hashed than copied, and would widen every row.
Array expanded(Executor& executor, Tag tag, std::span<const View> messages, std::size_t width) {
  std::size_t longest = 0;
  for (const View message : messages) longest = std::max(longest, message.size());
  const bool device_can = executor.engine().traits.expands && tag.hash == Hash::sha_256;
  if (messages.empty() || !device_can || longest > PB_LONGEST_MESSAGE) {
    const Rows uniform = executor.stage(messages.size(), width);
    expand_messages(tag, messages, uniform.bytes());
    return executor.upload(uniform);
  }
  const Bytes whole_tag = copy_of(Expander(tag).tag());
  const pb_expansion step = {.count = messages.size(),
                             .row_bytes = 1 + longest,
                             .uniform_bytes = static_cast<pb_u32>(width),
                             .tag_bytes = static_cast<pb_u32>(whole_tag.size())};
  const Rows staged = executor.stage(1, step.count * step.row_bytes + step.tag_bytes);
  std::span rest = staged.bytes();
  for (const View message : messages) {
    rest.front() = static_cast<std::uint8_t>(message.size());
    copy_into(rest.subspan(1), message);
    rest = rest.subspan(step.row_bytes);
  }
  copy_into(rest, whole_tag);
  return executor.expand(staged, step);
}

Array hash_to_group(const groups::GroupSteps& steps, Tag tag, std::span<const View> messages) {
  if (!steps.group.curve.has_standards) return try_and_increment(steps, tag, messages);
  return steps.map(Operation::hash,
                   expanded(steps.executor, tag, messages, uniform_bytes(steps.group)));
}

Plan hashing_plan(const groups::GroupPrograms& programs) {
  return {uniform_bytes(programs.group),
          {programs.program(Operation::hash)},
          [&programs](Executor& executor, pairing::Shape /*shape*/, const Rows& uniform) {
            const groups::GroupSteps steps(executor, programs);
            return executor.download(
                steps.map(Operation::to_raw, steps.map(Operation::hash, executor.upload(uniform))));
          }};
}

}  // namespace pairbatch::signature
