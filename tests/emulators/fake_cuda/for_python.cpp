// What a Python test needs of the fake card, through ctypes.

#include <utility>

#include "tests/emulators/fake_cuda/machine.hpp"

using pairbatch::fake_cuda::machine;

extern "C" {

void* fake_card_allocate(std::size_t bytes) {
  void* address = nullptr;
  cudaMalloc(&address, bytes);
  return address;
}

int fake_card_take_largest_transfer() {
  return static_cast<int>(std::exchange(machine().largest_transfer, 0));
}

const char* fake_card_complaints() { return machine().complaints.c_str(); }
}
