#pragma once

#include <memory>
#include <vector>

#include "host/runtime/worker.hpp"

namespace pairbatch {

// Spreads each record over several lanes, to finish a few sooner. One worker gets the record once
// for each lane, with the lane's number in a last byte. Another gets those results as one record.
class SplitWorker final : public Worker {
 public:
  SplitWorker(std::size_t parts, std::unique_ptr<Worker> splitting,
              std::unique_ptr<Worker> joining);

  [[nodiscard]] Capacity capacity(pairing::Shape shape) const override;
  std::span<std::uint8_t> stage(std::size_t slot, std::size_t count) override;
  std::span<const std::uint8_t> run(std::size_t slot, pairing::Shape shape,
                                    std::size_t count) override;

 private:
  std::size_t parts_;
  std::unique_ptr<Worker> splitting_;
  std::unique_ptr<Worker> joining_;
  std::vector<std::vector<std::uint8_t>> staged_;
};

}  // namespace pairbatch
