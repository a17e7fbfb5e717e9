#pragma once

#include <memory>
#include <string_view>

#include <pairbatch/group.hpp>

#include "host/encoding/numbers.hpp"
#include "host/encoding/parsed_record.hpp"

namespace pairbatch {

struct Operands {
  Bytes first;
  Bytes second;
};

// Reads one line of JSON that holds an element "p" of a group, and whatever goes with it.
class OperandParser {
 public:
  enum class Second { nothing, element_q, scalar_n };

  OperandParser(const GroupInfo& group, Second second, Numbers numbers = Numbers::unstated);
  OperandParser(const OperandParser&) = delete;
  OperandParser& operator=(const OperandParser&) = delete;
  ~OperandParser();

  // A scalar comes out modulo the group's order.
  ParsedRecord parse(std::string_view line, Operands& operands);

 private:
  class Reader;
  std::unique_ptr<Reader> reader_;
};

}  // namespace pairbatch
