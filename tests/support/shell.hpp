#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include <gtest/gtest.h>

namespace pairbatch::testing {

struct Outcome {
  int status;
  std::string out;
  std::string err;  // without the notices of compiling for the CPU
};

// Gives each test an empty folder, and a shell in it with the programs under test on PATH and
// $VECTORS set.
class ShellTest : public ::testing::Test {
 protected:
  void SetUp() override;
  void TearDown() override { std::filesystem::remove_all(folder); }

  [[nodiscard]] Outcome shell(const std::string& script, const std::string& input = "") const;
  void put(const std::string& name, const std::string& text) const;
  [[nodiscard]] std::string get(const std::string& name) const;

  std::filesystem::path folder;
};

std::string read_file(const std::filesystem::path& path);
std::vector<std::string> lines_of(const std::string& text);

// Bytes as a JSON string of hex.
std::string quoted_hex(const std::vector<std::uint8_t>& bytes);

}  // namespace pairbatch::testing
