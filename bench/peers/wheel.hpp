// The C functions that a Python wheel's extension module exports. No Python code runs.
#pragma once

#include <dlfcn.h>

#include <filesystem>
#include <optional>
#include <stdexcept>
#include <string>

#include "host/support/programs.hpp"

namespace pairbatch::bench {

class Wheel {
 public:
  static constexpr const char* how_to_install = "`make peers` installs it";

  struct Symbol {
    void* address;

    template <class Function>
    operator Function*() const {
      return reinterpret_cast<Function*>(address);
    }
  };

  // The module's path within site-packages, without its suffixes. Nothing if it is not installed.
  // Throws std::runtime_error if it is, and cannot be loaded.
  static std::optional<Wheel> find(const std::string& module) {
    const std::filesystem::path libraries = folder_of_this_program() / "../.tools/peers/lib";
    if (!exists(libraries)) return std::nullopt;
    for (const std::filesystem::path& python : std::filesystem::directory_iterator(libraries)) {
      const std::filesystem::path stem = python / "site-packages" / module;
      if (!exists(stem.parent_path())) continue;
      for (const std::filesystem::path& file :
           std::filesystem::directory_iterator(stem.parent_path())) {
        if (file.extension() != ".so" || file.stem().stem() != stem.filename()) continue;
        // The module refers to the interpreter's objects, and does not name its library.
        load("lib" + python.filename().string() + ".so.1.0", RTLD_GLOBAL);
        return Wheel(load(file, RTLD_LOCAL));
      }
    }
    return std::nullopt;
  }

  [[nodiscard]] Symbol operator[](const std::string& name) const {
    void* address = dlsym(handle_, name.c_str());
    if (address == nullptr) throw std::runtime_error("the wheel does not export " + name);
    return {address};
  }

 private:
  explicit Wheel(void* handle) : handle_(handle) {}

  static void* load(const std::string& library, int scope) {
    void* handle = dlopen(library.c_str(), RTLD_NOW | scope);
    if (handle == nullptr) throw std::runtime_error(std::string("cannot load ") + dlerror());
    return handle;
  }

  void* handle_;  // never closed
};

}  // namespace pairbatch::bench
