#include "tests/emulators/oclgrind.hpp"

#include <cstdlib>
#include <filesystem>
#include <iostream>
#include <sstream>

namespace pairbatch::testing {
namespace {

// It reports through std::cerr.
struct CapturedReports {
  CapturedReports() = default;
  CapturedReports(const CapturedReports&) = delete;
  CapturedReports& operator=(const CapturedReports&) = delete;
  ~CapturedReports() { std::cerr.rdbuf(original); }

  std::stringbuf text;
  std::streambuf* original = std::cerr.rdbuf(&text);
};

CapturedReports& captured() {
  static CapturedReports reports;
  return reports;
}

}  // namespace

FoundDevice find_oclgrind() {
  if (!std::filesystem::exists(OCLGRIND_ICD)) {
    return FoundDevice::missing("oclgrind", "Oclgrind is not installed");
  }
  captured();
  setenv("OCL_ICD_VENDORS", OCLGRIND_ICD, 1);
  for (const char* check :
       {"OCLGRIND_DATA_RACES", "OCLGRIND_UNIFORM_WRITES", "OCLGRIND_CHECK_API"}) {
    setenv(check, "1", 1);
  }
  setenv("OCLGRIND_MAX_ERRORS", "3", 1);
  return find_opencl_devices().front();
}

std::string take_oclgrind_reports() {
  std::string reports = captured().text.str();
  captured().text.str("");
  return reports;
}

}  // namespace pairbatch::testing
