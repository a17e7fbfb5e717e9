#pragma once

#include <set>
#include <string>

#include "host/cli/commands.hpp"
#include "host/encoding/ethereum.hpp"

namespace pairbatch::cli {

// What `verify` reads: our own records, or with --from a file as some service serves it. The
// service then decides the suite, and how each message is built.
class ClaimSource {
 public:
  // Throws if an option disagrees with the service.
  explicit ClaimSource(const Arguments& arguments);
  ClaimSource(const ClaimSource&) = delete;
  ClaimSource& operator=(const ClaimSource&) = delete;

  [[nodiscard]] const Suite& suite() const { return suite_; }
  [[nodiscard]] Encoding encoding() const { return encoding_; }
  [[nodiscard]] Parser<Claim>& parser() { return *parser_; }
  [[nodiscard]] bool takes_key_table() const {
    return arguments_.key_table && arguments_.served_by.empty();
  }

  // What to check, besides the suite, if no signature is valid.
  [[nodiscard]] std::string likely_mistake() const;

 private:
  void adopt(const Suite& suite, Encoding encoding);
  void open_ethereum();
  void open_drand();

  const Arguments& arguments_;
  Suite suite_;
  Encoding encoding_;
  OwnedParser<Claim> parser_;
  std::set<ethereum::ForkVersion> networks_;
};

}  // namespace pairbatch::cli
