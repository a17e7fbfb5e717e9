// The command line on long inputs, as a process of its own.

#include <fcntl.h>
#include <sched.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>

#include <algorithm>
#include <cmath>
#include <fstream>

#include <fmt/format.h>

#include "bench/benchmarks.hpp"
#include "host/cli/measurement.hpp"
#include "host/support/programs.hpp"
#include "host/support/require.hpp"
#include "host/support/temporary_folder.hpp"

namespace pairbatch::bench {
namespace {

struct Usage {
  double seconds;
  double cpu_seconds;
  double megabytes;
};

// Runs `pairbatch` with these arguments, in the shell's syntax.
Usage run_command(const TemporaryFolder& folder, const std::string& arguments) {
  std::array<std::string, 5> words = {"/bin/sh", "-c",
                                      R"(cd "$1" && exec >/dev/null "$0" )" + arguments,
                                      folder_of_this_program() / "pairbatch", folder / "."};
  std::array<char*, 6> pointers = {};
  std::ranges::transform(words, pointers.begin(), [](std::string& word) { return word.data(); });
  int status = -1;
  rusage usage = {};
  const cli::Timings wall = cli::time_calls(1, 0, [&] {
    pid_t child = 0;
    if (posix_spawn(&child, pointers[0], nullptr, nullptr, pointers.data(), environ) == 0)
      wait4(child, &status, 0, &usage);
  });
  require(status == 0, "`pairbatch {}` failed", arguments);
  const auto seconds = [](timeval time) {
    return static_cast<double>(time.tv_sec) + 1e-6 * static_cast<double>(time.tv_usec);
  };
  return {wall.best(), seconds(usage.ru_utime) + seconds(usage.ru_stime),
          static_cast<double>(usage.ru_maxrss) * 1024 / 1e6};
}

// Repeats the lines of a sample, each with `more` before its closing brace.
void write_input(const TemporaryFolder& folder, const char* sample, std::size_t count,
                 std::string_view more) {
  std::vector<std::string> lines;
  std::ifstream from(folder / sample);
  for (std::string line; std::getline(from, line);)
    lines.push_back(line.insert(line.size() - 1, more));
  std::ofstream to(folder / "input");
  for (std::size_t i = 0; i < count; ++i) to << lines[i % lines.size()] << '\n';
}

// A key and a proof in which A is alpha, B is beta, and the other terms vanish.
void write_groth16(const TemporaryFolder& folder) {
  Context context({.devices = {"cpu"}});
  const Bytes generator = Group(context, "bn254", "g2").info().generator;
  std::vector<std::string> words;
  for (std::span rest = std::span(generator).subspan(1); !rest.empty(); rest = rest.subspan(32))
    words.push_back(fmt::format("\"0x{:02x}\"", fmt::join(rest.first(32), "")));
  const std::string q = fmt::format("[{}]", fmt::join(words, ", "));
  std::ofstream(folder / "groth16-key") << fmt::format(
      R"({{"alpha": [1, 2], "beta": {0}, "gamma": {0}, "delta": {0}, "IC": [[0, 0], [1, 2]]}})", q);
  std::ofstream(folder / "proofs") << fmt::format(
      R"({{"proof": {{"pi_a": [1, 2], "pi_b": {}, "pi_c": [0, 0]}}, "public": ["0"]}})", q);
}

void keep_to_one_core() {
  cpu_set_t one = {};
  CPU_SET(static_cast<std::size_t>(sched_getcpu()), &one);
  sched_setaffinity(0, sizeof(one), &one);
}

}  // namespace

// A run of seconds cannot miss the machine's slow spells as a round of `bench` can. So each is set
// against the median round of an equally long `bench` just before it.
int print_streaming(int rounds) {
  const TemporaryFolder folder;
  run_command(folder, "sample --curve e2-239 --count 1000000 --seed 1 -o million");
  keep_to_one_core();
  Context context({.devices = {"cpu"}, .threads = 1});
  std::vector<double> shares;
  double megabytes = 0;
  for (int round = 0; round < rounds; ++round) {
    const cli::Timings batches = cli::measure(context, "e2-239", {}, "dd", 7, false).stream;
    const Usage usage = run_command(folder, "pair --curve e2-239 --device cpu --threads 1 million");
    shares.push_back(std::round(1e8 / usage.seconds / batches.rate(batches.median())));
    megabytes = std::max(megabytes, usage.megabytes);
  }
  std::ranges::sort(shares);
  fmt::print("pair on a million records: {:.0f} MB at most; per cent of the rate of bench: {}\n",
             megabytes, fmt::join(shares, ", "));
  return 0;
}

int print_scaling() {
  const TemporaryFolder folder;
  const auto compare = [&](std::size_t count, const char* sample, const std::string& command,
                           std::string_view more = "") {
    const auto run = [&] { return run_command(folder, command + " input"); };
    write_input(folder, sample, count, more);
    run();  // a first run may compile kernels and time engines
    const Usage once = run();
    write_input(folder, sample, 10 * count, more);
    const Usage tenfold = run();
    fmt::print(
        "{:14} {:7} records: {:5.2f} s, {:3.0f} MB; ten times: {:4.1f} times as long, {:3.0f} MB\n",
        command.substr(0, command.find(' ')), count, once.cpu_seconds, once.megabytes,
        tenfold.cpu_seconds / once.cpu_seconds, tenfold.megabytes);
  };
  const std::string small = " --curve e2-239 --device cpu";
  run_command(folder, "sample --curve e2-239 --count 1000 --seed 1 -o points");
  run_command(folder, "compress points -o compressed" + small);
  run_command(folder, "sample --signatures --curve bls12-381 --count 1000 --seed 1 -o signed");
  run_command(folder, "keygen --curve bls12-381 -o key");
  std::ofstream(folder / "checks")
      << fmt::format(R"({{"input": "{:064x}{:064x}{:0256x}"}})", 1, 2, 0);

  for (const char* command : {"pair", "mul", "add", "compress"})
    compare(300'000, "points", command + small, R"(, "n": "2a")");
  compare(300'000, "compressed", "decompress" + small);
  compare(5000, "signed", "sign --curve bls12-381 --key key");
  compare(100'000, "signed",
          "verify --curve bls12-381 --device cpu");  // fewer would not fill its pipeline
  compare(300'000, "checks", "check --curve bn254 --device cpu");

  write_groth16(folder);
  std::ofstream(folder / "sums") << R"({"p": [["1", "2"], ["1", "2"]], "n": ["2a", "3b"]})";
  std::ofstream(folder / "openings") << fmt::format(
      R"({{"commitment": "c{0:095x}", "proof": "c{0:095x}", "z": "{0:064x}", "y": "{0:064x}"}})",
      0);
  compare(30'000, "sums", "msm --curve bn254 --device cpu");
  compare(30'000, "proofs", "verify-groth16 --key groth16-key --allow-insecure --device cpu");
  compare(30'000, "openings", "verify-kzg --device cpu");
  // Twice as many would pass the limit on the line that it writes.
  compare(5000, "signed", "aggregate --curve bls12-381 --trust-keys --device cpu");
  compare(30'000, "signed", "keys --curve bls12-381 --device cpu -o table-$$");
  return 0;
}

}  // namespace pairbatch::bench
