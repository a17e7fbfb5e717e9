// What a consensus client meets in the library: a large table of keys, and work in its way.

#include <fcntl.h>

#include <filesystem>
#include <fstream>

#include <fmt/format.h>

#include "bench/benchmarks.hpp"
#include "bench/latencies.hpp"
#include "host/support/descriptor.hpp"
#include "host/support/require.hpp"
#include "host/support/temporary_folder.hpp"

namespace pairbatch::bench {
namespace {

constexpr std::size_t distinct_signers = 4096;

double resident_bytes() {
  double mapped = 0;
  double resident = 0;
  std::ifstream("/proc/self/statm") >> mapped >> resident;
  return resident * getpagesize();
}

void require_valid(const std::vector<Verdict>& verdicts) {
  require(std::ranges::count(verdicts, Verdict::valid) == std::ssize(verdicts),
          "a valid claim was refused");
}

// The table repeats the signers' keys, which saves neither time nor room in it.
class Node {
 public:
  explicit Node(const NodeOptions& options) : options_(options), context_(options.context) {
    for (std::size_t i = 0; i < options.keys; ++i)
      keys_.push_back(std::get<Bytes>(votes_[i % distinct_signers].keys.front()));
  }

  void time_the_table() {
    const auto count = static_cast<double>(keys_.size());
    const double making = seconds_of([&] {
      Verifier maker(context_, {});
      require_valid(maker.load_keys(keys_));
      maker.save_keys(path_);
    });
    fmt::print("{} keys were validated and saved in {:.1f} s, and take {:.1f} bytes each on disk\n",
               keys_.size(), making,
               static_cast<double>(std::filesystem::file_size(path_)) / count);
    posix_fadvise(Descriptor(open(path_.c_str(), O_RDONLY | O_CLOEXEC)).get(), 0, 0,
                  POSIX_FADV_DONTNEED);
    for (const char* source : {"the disk", "the page cache"}) {
      Verifier verifier(context_, {});
      const double before = resident_bytes();
      const double opening = seconds_of([&] { verifier.open_keys(path_); });
      fmt::print("From {}, they open in {:.3f} s, and take {:.1f} bytes each of memory\n", source,
                 opening, (resident_bytes() - before) / count);
    }
  }

  void time_a_block() {
    constexpr std::size_t voters = 30000;
    Verifier verifier(context_, {});
    verifier.open_keys(path_);
    const std::vector<Point> signatures = verifier.decode_signatures(signatures_of_votes());
    std::vector<Claim> block(8,
                             {.kind = Claim::Kind::fast_aggregate, .messages = votes_[0].messages});
    std::minstd_rand random(keys_.size());
    for (Claim& claim : block) {
      std::vector<Point> addends;
      while (claim.keys.size() < voters) {
        const std::size_t index = random() % keys_.size();
        claim.keys.emplace_back(index);
        addends.push_back(signatures[index % distinct_signers]);
      }
      claim.signature = verifier.aggregate(addends);
    }
    const auto verify = [&] { require_valid(verifier.verify(block)); };
    fmt::print("8 aggregates of {} of them, at random, verify in {:.0f} ms\n", voters,
               percentile_in_ms(times_of_lone_calls(7, verify), 0));
  }

  void time_lone_claims() {
    Verifier verifier(context_, {});
    const std::vector<Claim> backlog = ClaimSampler({}, 2).next(distinct_signers);
    const auto report = [&](const char* what, Priority priority,
                            const std::function<void()>& other_work) {
      const std::jthread other([&](const std::stop_token& stop) {
        while (other_work && !stop.stop_requested()) other_work();
      });
      const std::vector<double> times = times_of_lone_calls(options_.calls, [&] {
        require_valid(verifier.verify({backlog.data(), 1}, priority));
      });
      fmt::print("{:48} {:10.2f} {:10.2f}\n", what, percentile_in_ms(times, 50),
                 percentile_in_ms(times, 99));
    };
    verifier.verify(backlog);
    fmt::print("\n{:48} {:>10} {:>10}\n", "One claim", "median ms", "p99 ms");
    report("Idle", Priority::urgent, {});
    std::vector<Claim> ten_batches;
    for (int i = 0; i < 10; ++i)
      ten_batches.insert(ten_batches.end(), backlog.begin(), backlog.end());
    report("Urgent, behind ten full batches", Priority::urgent,
           [&] { verifier.verify(ten_batches); });
    report("Ordinary, while keys are loaded", Priority::ordinary, [&] {
      verifier.load_keys(std::span(keys_).first(std::min<std::size_t>(keys_.size(), 65536)));
    });
  }

 private:
  [[nodiscard]] std::vector<Bytes> signatures_of_votes() const {
    std::vector<Bytes> all(votes_.size());
    std::ranges::transform(votes_, all.begin(), &Claim::signature);
    return all;
  }

  NodeOptions options_;
  Context context_;
  std::vector<Claim> votes_ = ClaimSampler({}, 1, 1).next(distinct_signers);
  std::vector<Bytes> keys_;
  TemporaryFolder folder_;
  std::string path_ = folder_ / "table";
};

}  // namespace

int try_node(const NodeOptions& options) {
  Node node(options);
  node.time_the_table();
  node.time_a_block();
  node.time_lone_claims();
  return 0;
}

}  // namespace pairbatch::bench
