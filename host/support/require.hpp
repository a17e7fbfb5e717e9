#pragma once

#include <fmt/format.h>
#include <pairbatch/error.hpp>

namespace pairbatch {

// Refuses a caller's argument, with a message.
template <class... Arguments>
void require(bool holds, fmt::format_string<Arguments...> message, Arguments&&... arguments) {
  if (holds) return;
  throw Error(ErrorCode::invalid_argument,
              fmt::format(message, std::forward<Arguments>(arguments)...));
}

}  // namespace pairbatch
