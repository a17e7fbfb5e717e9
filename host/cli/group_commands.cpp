// The commands that compute in one group.

#include <stdexcept>

#include <fmt/format.h>
#include <pairbatch/pairbatch.hpp>

#include "host/cli/commands.hpp"
#include "host/cli/line_job.hpp"
#include "host/encoding/bytes_parser.hpp"
#include "host/encoding/operand_parser.hpp"

namespace pairbatch::cli {
namespace {

using Second = OperandParser::Second;

struct Answer {
  Status status;
  Bytes bytes;
};

// Reads {"compressed": "..."} as the first operand.
class CompressedParser {
 public:
  explicit CompressedParser(const GroupInfo& group) : group_(group) {}

  ParsedRecord parse(std::string_view line, Operands& operands) {
    ParsedRecord parsed = parser_.parse(line, operands.first);
    if (parsed.error.empty() && operands.first.size() != group_.compressed_bytes) {
      parsed.error =
          fmt::format("\"compressed\" has {} bytes; in {} of {} it has {}", operands.first.size(),
                      group_.name, group_.curve, group_.compressed_bytes);
    }
    return parsed;
  }

 private:
  const GroupInfo& group_;
  BytesParser parser_{"compressed", {group_.curve}};
};

class GroupCommand {
 public:
  using Compute = std::function<Elements(Group& group, const Operands& all)>;

  explicit GroupCommand(const Arguments& arguments)
      : arguments_(arguments),
        curve_(curve(arguments.curve)),
        input_(arguments.input),
        context_(arguments.options),
        group_(context_, arguments.curve, arguments.group) {
    if (arguments.options.algorithm.empty() || curve_.pairings.empty()) return;
    throw std::invalid_argument("only the otz curves have a choice of algorithm in their group");
  }

  [[nodiscard]] const GroupInfo& info() const { return group_.info(); }

  template <class Parser>
  ExitStatus run(Parser parser, const Compute& compute, bool gives_compressed = false) {
    Output output(arguments_);
    FailureLog failures(input_);
    const LineJob<Operands, Answer> job{
        .records_in_a_batch = records_in_a_batch(arguments_.options),
        .compute = [&](std::span<const Operands> items) { return answers(items, compute); },
        .answer = [&](std::string& text, std::string_view id, const Operands&,
                      const Answer& answer) -> std::string_view {
          if (answer.status != Status::ok) return describe(answer.status);
          if (gives_compressed) {
            json::append_hex_members(text, id, {{"compressed", answer.bytes}});
          } else {
            json::append_element(text, id, curve_, info(), answer.bytes);
          }
          return {};
        },
        .context = &context_};
    return job.run(parser, input_, output, failures);
  }

 private:
  std::vector<Answer> answers(std::span<const Operands> items, const Compute& compute) {
    Operands all;
    for (const auto& [first, second] : items) {
      all.first.insert(all.first.end(), first.begin(), first.end());
      all.second.insert(all.second.end(), second.begin(), second.end());
    }
    const Elements results = compute(group_, all);
    std::vector<Answer> found;
    auto next = results.bytes.begin();
    for (const Status status : results.statuses) {
      const auto start = std::exchange(next, next + std::ssize(results.bytes) / std::ssize(items));
      found.push_back({status, {start, next}});
    }
    return found;
  }

  const Arguments& arguments_;
  CurveInfo curve_;
  Input input_;
  Context context_;
  Group group_;
};

}  // namespace

ExitStatus mul(const Arguments& arguments) {
  GroupCommand command(arguments);
  return command.run(
      OperandParser(command.info(), Second::scalar_n, arguments.numbers),
      [](Group& group, const Operands& all) { return group.multiply(all.first, all.second); });
}

ExitStatus add(const Arguments& arguments) {
  GroupCommand command(arguments);
  return command.run(
      OperandParser(command.info(), Second::element_q, arguments.numbers),
      [](Group& group, const Operands& all) { return group.add(all.first, all.second); });
}

ExitStatus compress(const Arguments& arguments) {
  GroupCommand command(arguments);
  return command.run(
      OperandParser(command.info(), Second::nothing, arguments.numbers),
      [](Group& group, const Operands& all) { return group.compress(all.first); }, true);
}

ExitStatus decompress(const Arguments& arguments) {
  GroupCommand command(arguments);
  return command.run(CompressedParser(command.info()),
                     [](Group& group, const Operands& all) { return group.decompress(all.first); });
}

}  // namespace pairbatch::cli
