// Computes a batch of pairings on the best device here, and shows that one bad record fails alone.

#include <iostream>

#include <pairbatch/pairbatch.hpp>

int main() try {
  constexpr std::size_t count = 1000;
  const pairbatch::CurveInfo curve = pairbatch::curve("e2-239");
  std::vector<std::uint8_t> records = pairbatch::Sampler(curve.name, /*seed=*/1).next(count);
  records.back() ^= 2;  // moves the last record's q off the curve

  pairbatch::Context context;
  const std::vector<std::uint8_t> results = context.pair(curve.name, "eta-t", records);

  std::size_t computed = 0;
  for (std::size_t i = 0; i < count; ++i) {
    const auto status = static_cast<pairbatch::Status>(results[i * curve.result_bytes]);
    if (status == pairbatch::Status::ok) {
      ++computed;
    } else {
      std::cout << "record " << i << ": " << describe(status) << '\n';
    }
  }
  std::cout << computed << " pairings computed\n";
  return 0;
} catch (const pairbatch::Error& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
