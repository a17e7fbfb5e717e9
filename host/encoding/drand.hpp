// The rounds of drand's randomness beacons, as its HTTP API serves them.
#pragma once

#include "host/encoding/notation.hpp"
#include "host/encoding/parser.hpp"
#include "host/support/digest.hpp"

namespace pairbatch::drand {

// All that a network's /info says of its signatures.
struct Chain {
  Bytes key;
  Suite suite;
  Encoding encoding = Encoding::compressed;
  Hash of_rounds = Hash::sha_256;
  bool is_chained = false;  // each round signs the one before
};

OwnedParser<Chain> chain_parser(ByteText form);
OwnedParser<Claim> round_parser(Chain chain, ByteText form);

}  // namespace pairbatch::drand
