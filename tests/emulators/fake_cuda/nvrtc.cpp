// Stands in for NVRTC. Its "cubin" is a library that the fake runtime can load and run.

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <string>

namespace {

struct Program {
  std::string source;
  std::string cubin = {};
  std::string log = {};
};

std::string contents_of(const std::string& path) {
  std::ostringstream text;
  text << std::ifstream(path, std::ios::binary).rdbuf();
  return text.str();
}

}  // namespace

// NOLINTBEGIN(misc-use-internal-linkage)
extern "C" {

int nvrtcVersion(int* major, int* minor) {
  *major = 13;
  *minor = 3;
  return 0;
}

int nvrtcCreateProgram(void** program, const char* source, const char*, int, const char* const*,
                       const char* const*) {
  *program = new Program{source};
  return 0;
}

int nvrtcCompileProgram(void* handle, int, const char* const*) {
  Program& program = *static_cast<Program*>(handle);
  std::string folder = std::filesystem::temp_directory_path() / "fake-nvrtc-XXXXXX";
  if (mkdtemp(folder.data()) == nullptr) return 1;
  std::ofstream(folder + "/kernel.cpp") << program.source << R"(
#define PB_SYMBOL loaded
#include "kernels/runtime/export_kernel.hpp"
extern "C" const void* const pb_description = &pairbatch::compiled::loaded;
)";
  const std::string command =
      "cd '" + folder +
      "' && c++ -std=c++20 -w -O1 -shared -fPIC "
      "-Wl,-Bsymbolic -I '" SOURCE_DIR
      "' -include "
      "tests/emulators/fake_cuda/device_language.hpp kernel.cpp -o out 2>log";
  const int status = std::system(command.c_str());  // NOLINT(bugprone-command-processor)
  program.cubin = contents_of(folder + "/out");
  program.log = contents_of(folder + "/log");
  std::filesystem::remove_all(folder);
  return status;
}

int nvrtcGetCUBINSize(void* program, std::size_t* size) {
  *size = static_cast<Program*>(program)->cubin.size();
  return 0;
}

int nvrtcGetCUBIN(void* program, char* bytes) {
  static_cast<Program*>(program)->cubin.copy(bytes, std::string::npos);
  return 0;
}

int nvrtcGetProgramLogSize(void* program, std::size_t* size) {
  *size = static_cast<Program*>(program)->log.size();
  return 0;
}

int nvrtcGetProgramLog(void* program, char* bytes) {
  static_cast<Program*>(program)->log.copy(bytes, std::string::npos);
  return 0;
}

int nvrtcDestroyProgram(void** program) {
  delete static_cast<Program*>(*program);
  return 0;
}
}
// NOLINTEND(misc-use-internal-linkage)
