// constant_time_test.cpp follows secrets through the host code and the programs, which are the same
// for every engine. What it cannot see is the machine code of the AVX-512 engines.

#include <immintrin.h>

#include <random>

#include <gmock/gmock.h>

#include "host/runtime/group_programs.hpp"
#include "host/runtime/names.hpp"
#include "kernels/compiler/packing.hpp"
#include "tests/audit/tracer.hpp"

namespace pairbatch::testing {
namespace {

using groups::Operation;
using ::testing::HasSubstr;

class TraceTest : public ::testing::Test {
 protected:
  void SetUp() override {
    if (__builtin_cpu_supports("avx512f") == 0) GTEST_SKIP() << "this processor has no AVX-512";
  }
};

[[gnu::target("avx512f")]] void clear_where(__mmask16 mask, void* words) {
  _mm512_mask_storeu_epi32(words, mask, _mm512_setzero_si512());
}

TEST_F(TraceTest, APlantedBranchLookupAndMaskAreEachSeen) {
  Bytes secret(1);
  static std::array<volatile int, 256> table;
  static std::array<int, 16> words;
  const auto difference = [&](const std::function<void()>& work) {
    return trace(secret, {{1}, {9}}, work).difference;
  };
  EXPECT_EQ(difference([&] { table[0] = secret[0]; }), "");
  EXPECT_THAT(difference([&] {
                if (secret[0] > 7) table[0] = 1;
              }),
              HasSubstr("differs"));
  EXPECT_THAT(difference([&] { table[secret[0]] = 1; }), HasSubstr("differs"));
  EXPECT_THAT(difference([&] { clear_where(secret[0], words.data()); }), HasSubstr("differs"));
}

// A traced instruction takes microseconds, and a loop's second pass runs no new code.
program::Program with_one_pass_of_each_loop(program::Program program) {
  for (program::Routine& routine : program.routines) {
    for (program::Instruction& each : routine.instructions) {
      if (auto* loop = each.as<program::op::Loop>()) loop->turns = 1;
    }
  }
  return program;
}

// On a full group of lanes and one more, whose every byte is secret.
Traces trace_launches(Device& device, const Kernel& kernel) {
  const std::size_t count = kernel.shape.lanes == 1 ? 1 : kernel.shape.lanes + 1;
  const auto in = device.allocate(count * kernel.record_bytes, Memory::secret);
  const auto out = device.allocate(count * kernel.result_bytes, Memory::secret);
  const auto queue = device.make_queue();
  const std::span<std::uint8_t> records = in->host();
  Bytes mixed(records.size());
  std::ranges::generate(mixed, std::independent_bits_engine<std::mt19937, 8, unsigned>(2007));
  const auto launch = [&] {
    queue->launch(kernel, *in, *out, count);
    queue->wait();
  };
  launch();  // makes the workspace
  return trace(records, {mixed, Bytes(records.size()), Bytes(records.size(), 0xff)}, launch);
}

TEST_F(TraceTest, TheWidestEnginesSignAlikeWhateverTheSecret) {
  const FoundDevice cpu = device_named("cpu");
  const std::unique_ptr<Device> device = cpu.open({.threads = 1});
  for (const char* name : {"bls12-381", "bn254"}) {
    const pairing::Curve& curve = curve_named(name);
    for (const std::string& variant : variants_for(cpu.info, curve.field)) {
      if (variant != "montgomery-avx512" && !variant.starts_with("montgomery-ifma")) continue;
      const codegen::Variant form = variant_named(codegen::Platform::cpu, variant);
      for (const Operation operation : {Operation::scale, Operation::encode}) {
        program::Program program = with_one_pass_of_each_loop(
            groups::GroupPrograms::of(curve, groups::Kind::g1).program(operation)->program);
        if (form.packs_lanes()) program = pack(program, form.lanes(), program::Sharers::lanes);
        const Traces traces = trace_launches(*device, *device->load(curve.field, program, variant));
        EXPECT_EQ(traces.difference, "") << name << " by " << variant;
        EXPECT_GT(traces.instructions, 10'000U);
        std::cout << name << " by " << variant << ": " << traces.instructions << " instructions\n";
      }
    }
  }
}

}  // namespace
}  // namespace pairbatch::testing
