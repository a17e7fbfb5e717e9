#include "host/encoding/zkvm_inputs.hpp"

#include "host/support/digest.hpp"

namespace pairbatch {
namespace {

// RISC Zero's digest of a struct: its name, its digests, its 32-bit words, and the number of
// digests.
Digest digest_of_struct(std::string_view name, std::initializer_list<View> digests,
                        std::size_t zero_words) {
  Hasher sha256(Hash::sha_256);
  const Digest tag = sha256.of({bytes_of(name)});
  const Bytes count = {static_cast<std::uint8_t>(digests.size()), 0};
  return sha256.of_lists({{tag}, digests, {Bytes(4 * zero_words), count}});
}

// As two little-endian integers of 128 bits.
void append_halves(Bytes& inputs, View digest) {
  for (const View half : {digest.first(16), digest.last(16)}) {
    inputs.resize(inputs.size() + half.size());
    inputs.insert(inputs.end(), half.rbegin(), half.rend());
  }
}

}  // namespace

Bytes sp1_inputs(View program_key, View public_values) {
  Digest digest = Hasher(Hash::sha_256).of({public_values});
  digest.front() &= 0x1f;  // so that it is below r
  Bytes inputs = copy_of(program_key);
  append(inputs, digest);
  return inputs;
}

// The claim is that the program halted with 0, took no input and assumed nothing.
Bytes risc_zero_inputs(View image_id, View journal, View control_root, View control_id) {
  const Digest none = {};
  const Digest halted = digest_of_struct("risc0.SystemState", {none}, 1);
  const Digest output =
      digest_of_struct("risc0.Output", {Hasher(Hash::sha_256).of({journal}), none}, 0);
  Bytes inputs;
  append_halves(inputs, control_root);
  append_halves(inputs,
                digest_of_struct("risc0.ReceiptClaim", {none, image_id, halted, output}, 2));
  append(inputs, control_id);
  return inputs;
}

}  // namespace pairbatch
