// Standard input and output, which the library holds the other end of. A number is a native 64-bit
// integer; a string or a list is its length as a number, and then its contents.
#pragma once

#include "reference/claim.hpp"

namespace pairbatch::reference {

// Waits for the next question. False when the library has closed its end.
bool has_question();

// These throw std::runtime_error if the input ends first.
Bytes read_bytes(std::size_t count);
Bytes read_string();
std::string read_text();

// The kind and the hash as numbers; the scheme, the keys' group and the two tags as strings; the
// list of keys, each the number 0 for an index, or 1 and a string; the list of messages; the
// signature.
Claim read_claim();

void answer(View bytes);

}  // namespace pairbatch::reference
