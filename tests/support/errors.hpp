#pragma once

#include <functional>
#include <string>

#include <gmock/gmock.h>
#include <pairbatch/error.hpp>

namespace pairbatch::testing {

inline void expect_error(const std::function<void()>& action, ErrorCode code,
                         const std::string& text) {
  try {
    action();
    ADD_FAILURE() << "no error, where one was expected with: " << text;
  } catch (const Error& error) {
    EXPECT_EQ(error.code(), code) << error.what();
    EXPECT_THAT(error.what(), ::testing::HasSubstr(text));
  }
}

}  // namespace pairbatch::testing
