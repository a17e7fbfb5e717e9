#include "reference/channel.hpp"

#include <cstdio>
#include <cstring>
#include <stdexcept>

namespace pairbatch::reference {
namespace {

std::uint64_t read_number() {
  std::uint64_t number = 0;
  std::memcpy(&number, read_bytes(sizeof(number)).data(), sizeof(number));
  return number;
}

}  // namespace

bool has_question() { return std::ungetc(std::getc(stdin), stdin) != EOF; }

Bytes read_bytes(std::size_t count) {
  Bytes bytes(count);
  if (count != 0 && std::fread(bytes.data(), count, 1, stdin) != 1) {
    throw std::runtime_error("the input ended inside a question");
  }
  return bytes;
}

Bytes read_string() { return read_bytes(read_number()); }

std::string read_text() {
  const Bytes bytes = read_string();
  return {bytes.begin(), bytes.end()};
}

Claim read_claim() {
  Claim claim;
  claim.kind = static_cast<Claim::Kind>(read_number());
  claim.hash = static_cast<Hash>(read_number());
  claim.scheme = read_text();
  claim.keys_in = read_text();
  claim.tag = read_string();
  claim.proof_tag = read_string();
  claim.keys.resize(read_number());
  for (std::optional<Bytes>& key : claim.keys) {
    if (read_number() != 0) key = read_string();
  }
  claim.messages.resize(read_number());
  for (Bytes& message : claim.messages) message = read_string();
  claim.signature = read_string();
  return claim;
}

void answer(View bytes) {
  if (std::fwrite(bytes.data(), bytes.size(), 1, stdout) != 1 || std::fflush(stdout) != 0) {
    throw std::runtime_error("cannot write an answer");
  }
}

}  // namespace pairbatch::reference
