#include "tests/audit/tracer.hpp"

#include <Zydis/Zydis.h>
#include <cpuid.h>
#include <dlfcn.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <ucontext.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <bit>
#include <csignal>
#include <cstring>
#include <memory>
#include <stdexcept>

#include <fmt/format.h>

namespace pairbatch::testing {
namespace {

// The first run writes its steps here, and the later ones follow them.
struct Log {
  bool is_written = false;
  std::size_t length = 0;
  std::size_t next = 0;
  const void* instruction = nullptr;  // the last that was looked at
  const char* fault = nullptr;
  std::array<std::uint64_t, std::size_t{1} << 26> steps;  // untouched pages take no memory
};

Log* shared_log;
ZydisDecoder decoder;
std::size_t masks_offset;  // in the state that the kernel saves for a signal's handler

[[noreturn]] void stop(const char* fault) {
  shared_log->fault = fault;
  _exit(0);
}

std::uint64_t value_of(ZydisRegister name, const mcontext_t& machine) {
  constexpr std::array general = {REG_RAX, REG_RCX, REG_RDX, REG_RBX, REG_RSP, REG_RBP,
                                  REG_RSI, REG_RDI, REG_R8,  REG_R9,  REG_R10, REG_R11,
                                  REG_R12, REG_R13, REG_R14, REG_R15};
  const auto number = static_cast<std::size_t>(static_cast<std::uint8_t>(ZydisRegisterGetId(name)));
  std::uint64_t value = 0;
  switch (ZydisRegisterGetClass(name)) {
    case ZYDIS_REGCLASS_GPR64:
    case ZYDIS_REGCLASS_GPR32:
      return static_cast<std::uint64_t>(machine.gregs[general.at(number)]);
    case ZYDIS_REGCLASS_MASK:
      if (name == ZYDIS_REGISTER_K0) return 0;  // which stands for no mask
      std::memcpy(&value, reinterpret_cast<const char*>(machine.fpregs) + masks_offset + 8 * number,
                  sizeof(value));
      return value;
    case ZYDIS_REGCLASS_INVALID:
    case ZYDIS_REGCLASS_IP:
      return 0;
    default:
      stop("addresses come from a vector, which is not followed");
  }
}

// A hash of all that the next instruction shows to the caches and the branch predictor.
std::uint64_t next_step(const mcontext_t& machine) {
  ZydisDecodedInstruction instruction;
  std::array<ZydisDecodedOperand, ZYDIS_MAX_OPERAND_COUNT> operands;
  if (ZYAN_FAILED(ZydisDecoderDecodeFull(&decoder, shared_log->instruction,
                                         ZYDIS_MAX_INSTRUCTION_LENGTH, &instruction,
                                         operands.data()))) {
    stop("an instruction is unknown");
  }
  auto hash = static_cast<std::uint64_t>(machine.gregs[REG_RIP]);
  if (instruction.mnemonic == ZYDIS_MNEMONIC_NOP) return hash;
  for (const ZydisDecodedOperand& operand : std::span(operands).first(instruction.operand_count)) {
    if (operand.type != ZYDIS_OPERAND_TYPE_MEMORY || operand.mem.type == ZYDIS_MEMOP_TYPE_AGEN) {
      continue;
    }
    for (const ZydisRegister name :
         {operand.mem.base, operand.mem.index, instruction.avx.mask.reg}) {
      hash = hash * 0x9e3779b97f4a7c15 + value_of(name, machine);
    }
  }
  return hash;
}

// With the trap flag set, the processor raises the signal again after one instruction.
void on_trap(int /*signal*/, siginfo_t* /*info*/, void* context) {
  mcontext_t& machine = static_cast<ucontext_t*>(context)->uc_mcontext;
  machine.gregs[REG_EFL] |= 0x100;
  Log& log = *shared_log;
  log.instruction = std::bit_cast<const void*>(machine.gregs[REG_RIP]);
  if (log.next == log.steps.size()) stop("the trace is too long");
  const std::uint64_t step = next_step(machine);
  if (!log.is_written) log.steps[log.length++] = step;
  if (log.steps[log.next++] != step) stop("a branch, an address or a mask differs");
}

[[noreturn]] void run_traced(const std::function<void()>& work) noexcept {
  struct sigaction action = {};
  action.sa_sigaction = on_trap;
  action.sa_flags = SA_SIGINFO;
  sigaction(SIGTRAP, &action, nullptr);
  std::raise(SIGTRAP);
  work();
  _exit(0);
}

// As addr2line takes it.
std::string place_of(const void* instruction) {
  Dl_info file;
  if (dladdr(instruction, &file) == 0) return fmt::format("{}", instruction);
  return fmt::format("{:#x} in {}",
                     static_cast<const char*>(instruction) - static_cast<char*>(file.dli_fbase),
                     file.dli_fname);
}

}  // namespace

Traces trace(std::span<std::uint8_t> secret, const std::vector<std::vector<std::uint8_t>>& values,
             const std::function<void()>& work) {
  ZydisDecoderInit(&decoder, ZYDIS_MACHINE_MODE_LONG_64, ZYDIS_STACK_WIDTH_64);
  std::array<unsigned, 4> layout = {};
  __get_cpuid_count(0xd, 5, layout.data(), &layout[1], &layout[2], &layout[3]);
  masks_offset = layout[1];

  void* memory = mmap(nullptr, sizeof(Log), PROT_READ | PROT_WRITE,
                      MAP_SHARED | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (memory == MAP_FAILED) throw std::bad_alloc();
  const std::shared_ptr<Log> log(new (memory) Log,
                                 [](Log* mapped) { munmap(mapped, sizeof(Log)); });
  shared_log = log.get();

  for (const std::vector<std::uint8_t>& value : values) {
    std::ranges::copy(value, secret.begin());
    log->next = 0;
    const pid_t child = fork();
    if (child == 0) run_traced(work);
    int status = -1;
    if (child > 0) waitpid(child, &status, 0);
    if (status != 0) throw std::runtime_error("the traced process failed");
    if (log->fault != nullptr) {
      return {log->length, fmt::format("{} at {}", log->fault, place_of(log->instruction))};
    }
    log->is_written = true;
  }
  return {log->length, ""};
}

}  // namespace pairbatch::testing
