// Drives the Verilated coprocessor through its pins, as the child process of the fpga-sim device.
//
// The arguments are the words of microcode, and the bytes of a record and of a result. Standard
// input gives the words and then any number of records; each is answered with its result and its
// cycles. Numbers are in this machine's byte order.

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <vector>

#include "Vcoprocessor.h"

namespace {

class Board {
 public:
  explicit Board(VerilatedContext& context) : core_(&context) {
    core_.start = core_.code_write = 0;
    core_.reset = 1;
    for (int cycle = 0; cycle < 4; ++cycle) tick();
    core_.reset = 0;
  }

  void load(const std::vector<std::uint32_t>& microcode) {
    core_.code_write = 1;
    for (std::size_t address = 0; address < microcode.size(); ++address) {
      core_.code_address = static_cast<std::uint16_t>(address);
      core_.code_word = microcode[address];
      tick();
    }
    core_.code_write = 0;
  }

  // Returns the cycles, from the one that starts it to the last in which it is running.
  std::uint64_t run() {
    core_.start = 1;
    tick();
    core_.start = 0;
    std::uint64_t cycles = 1;
    for (; core_.running != 0; ++cycles) tick();
    return cycles;
  }

  std::uint8_t* record() { return record_.data(); }
  std::uint8_t* result() { return result_.data(); }

 private:
  void tick() {
    const std::uint8_t answer = record_[core_.record_address];
    if (core_.result_write != 0) result_[core_.result_address] = core_.result_byte;
    core_.clock = 0;
    core_.eval();
    core_.clock = 1;
    core_.eval();
    core_.record_byte = answer;
  }

  static constexpr std::size_t addresses = 1 << 13;
  Vcoprocessor core_;
  std::vector<std::uint8_t> record_ = std::vector<std::uint8_t>(addresses);
  std::vector<std::uint8_t> result_ = std::vector<std::uint8_t>(addresses);
};

}  // namespace

int main(int argc, char** argv) {
  if (argc != 4) return 2;
  std::vector<std::uint32_t> microcode(std::strtoul(argv[1], nullptr, 10));
  const std::size_t record_bytes = std::strtoul(argv[2], nullptr, 10);
  const std::size_t result_bytes = std::strtoul(argv[3], nullptr, 10);
  if (std::fread(microcode.data(), sizeof(std::uint32_t), microcode.size(), stdin) !=
      microcode.size()) {
    return 2;
  }

  // Registers and memories start out as noise, so that nothing can rely on their being zero.
  VerilatedContext context;
  context.randReset(2);
  context.randSeed(1);
  Board board(context);
  board.load(microcode);
  while (std::fread(board.record(), record_bytes, 1, stdin) == 1) {
    const std::uint64_t cycles = board.run();
    std::fwrite(board.result(), result_bytes, 1, stdout);
    std::fwrite(&cycles, sizeof(cycles), 1, stdout);
    std::fflush(stdout);
  }
  return 0;
}
