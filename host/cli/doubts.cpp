#include "host/cli/doubts.hpp"

#include <fmt/format.h>
#include <pairbatch/error.hpp>

#include "host/cli/messages.hpp"

namespace pairbatch::cli {

std::string devices_in_doubt(const Context& context) {
  std::vector<std::string> names;
  for (const DeviceStatistics& each : context.statistics().devices) {
    if (each.is_in_doubt) names.push_back(each.device);
  }
  return fmt::to_string(fmt::join(names, " and "));
}

void require_no_doubts(const Context& context) {
  const std::string suspects = devices_in_doubt(context);
  if (suspects.empty()) return;
  throw Error(ErrorCode::wrong_result,
              fmt::format("{} gave a wrong value, so there is no rate to report", suspects));
}

void Doubts::review(std::uint64_t results) {
  if (context_ == nullptr) return;
  std::string suspects = devices_in_doubt(*context_);
  if (suspects == suspects_) return;
  suspects_ = std::move(suspects);
  report(results);
}

void Doubts::condemn(std::uint64_t results) {
  suspects_ = context_ == nullptr ? "" : devices_in_doubt(*context_);
  if (suspects_.empty()) suspects_ = "a device";
  if (results > 0) report(results);
}

void Doubts::report(std::uint64_t results) const {
  tell(
      fmt::format("results 1 to {} are in doubt, as {} gave a wrong value; compute them again on "
                  "another device",
                  with_commas(results), suspects_));
}

}  // namespace pairbatch::cli
