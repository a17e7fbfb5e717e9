#include "host/api/names.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <mutex>

#include <fmt/format.h>
#include <pairbatch/error.hpp>

#include "host/workers/reference_worker.hpp"

namespace pairbatch {
namespace {

[[noreturn]] void refuse(const std::string& message) {
  throw Error(ErrorCode::invalid_argument, message);
}

std::mutex own_mutex;

std::map<std::string, pairing::Curve, std::less<>>& own_curves() {
  static std::map<std::string, pairing::Curve, std::less<>> curves;
  return curves;
}

struct DeviceKind {
  std::string_view name;
  std::vector<FoundDevice> (*find)();
};

constexpr std::array<DeviceKind, 7> kinds = {{{"cpu", find_cpu_devices},
                                              {"cuda", find_cuda_devices},
                                              {"opencl", find_opencl_devices},
                                              {"fpga", find_fpga_boards},
                                              {"fpga-emu", find_fpga_emulator},
                                              {"fpga-sim", find_fpga_simulator},
                                              {reference_name, find_reference}}};

std::vector<FoundDevice> search(std::string_view name) {
  const auto* kind = std::ranges::find(kinds, name, &DeviceKind::name);
  if (kind != kinds.end()) return kind->find();
  refuse(fmt::format("no device is named \"{}\"; the devices are auto, {}", name,
                     fmt::join(device_kinds(), ", ")));
}

}  // namespace

std::string_view engine_of(std::string_view variant) {
  return variant.substr(0, variant.find('-'));
}

const pairing::Curve& add_own_curve(const pairing::Curve& curve) {
  const std::lock_guard lock(own_mutex);
  return own_curves().try_emplace(curve.name, curve).first->second;
}

const pairing::Curve& curve_named(std::string_view name) {
  if (const pairing::Curve* curve = pairing::find_curve(name)) return *curve;
  const std::lock_guard lock(own_mutex);
  if (const auto own = own_curves().find(name); own != own_curves().end()) return own->second;
  std::vector<std::string_view> known;
  for (const pairing::Curve* curve : pairing::all_curves()) known.push_back(curve->name);
  refuse(fmt::format("no curve is named \"{}\"; the curves are {}", name, fmt::join(known, ", ")));
}

pairing::Pairing pairing_named(const pairing::Curve& curve, std::string_view name) {
  std::vector<std::string_view> known;
  for (const pairing::Pairing pairing : curve.pairings()) {
    if (name.empty() || name == name_of(pairing)) return pairing;
    known.push_back(name_of(pairing));
  }
  if (known.empty()) refuse(fmt::format("{} has no pairing, only a group", curve.name));
  refuse(
      fmt::format("{} has no pairing \"{}\"; it has {}", curve.name, name, fmt::join(known, ", ")));
}

std::string pairing_or_default(std::string_view curve, std::string_view name) {
  return std::string(name_of(pairing_named(curve_named(curve), name)));
}

pairing::Algorithm algorithm_named(const pairing::Curve& curve, pairing::Pairing pairing,
                                   std::string_view name) {
  std::vector<std::string_view> known;
  for (const pairing::Algorithm algorithm : curve.algorithms(pairing)) {
    if (name.empty() || name == name_of(algorithm)) return algorithm;
    known.push_back(name_of(algorithm));
  }
  std::string advice;
  for (const pairing::Pairing other : curve.pairings()) {
    for (const pairing::Algorithm algorithm : curve.algorithms(other)) {
      if (advice.empty() && name == name_of(algorithm))
        advice = fmt::format(", and that one is for the pairing {}", name_of(other));
    }
  }
  refuse(fmt::format("{} on {} has no algorithm \"{}\"; it has {}{}", name_of(pairing), curve.name,
                     name, fmt::join(known, ", "), advice));
}

std::vector<pairing::Shape> shapes_named(const pairing::Curve& curve, std::string_view name) {
  if (name == "mixed") return curve.shapes();
  std::vector<std::string_view> known;
  for (const pairing::Shape shape : curve.shapes()) {
    known.push_back(pairing::shape_names.at(index_of(shape)));
    if (name == known.back()) return {shape};
  }
  refuse(fmt::format("{} has no shape \"{}\"; it has {}, or mixed", curve.name, name,
                     fmt::join(known, ", ")));
}

std::vector<std::string_view> device_kinds() {
  std::vector<std::string_view> names(kinds.size());
  std::ranges::transform(kinds, names.begin(), &DeviceKind::name);
  return names;
}

std::vector<FoundDevice> devices_of_kind(std::string_view kind) {
  std::vector<FoundDevice> found = search(kind);
  for (FoundDevice& device : found) {
    std::vector<std::string>& engines = device.info.engines;
    for (const std::string& variant : device.info.variants) {
      if (engines.empty() || engines.back() != engine_of(variant)) {
        engines.emplace_back(engine_of(variant));
      }
    }
  }
  return found;
}

FoundDevice device_named(std::string_view name) {
  const std::string_view kind = name.substr(0, name.find(':'));
  std::vector<std::string> present;
  for (const FoundDevice& device : devices_of_kind(kind)) {
    const DeviceInfo& info = device.info;
    const bool whole_kind_is_missing = !info.available && info.name == kind;
    if (name == kind || name == info.name || whole_kind_is_missing) {
      if (info.available) return device;
      throw Error(ErrorCode::device_unavailable,
                  fmt::format("cannot use {}: {}", name, info.reason));
    }
    present.push_back(info.name);
  }
  throw Error(ErrorCode::device_unavailable, fmt::format("cannot use {}: this machine has only {}",
                                                         name, fmt::join(present, ", ")));
}

std::vector<std::string> variants_for(const DeviceInfo& device, const Field& field) {
  std::vector<std::string> variants = device.variants;
  std::erase_if(variants, [&](const std::string& variant) {
    const std::string_view engine = engine_of(variant);
    if (engine == "clmul") return field.characteristic() != 2;
    return device.name != reference_name &&
           ((engine == "montgomery") != field.is_prime() ||
            (engine == "digitwise") != (field.characteristic() > 3));
  });
  return variants;
}

std::vector<std::string> variants_named(const DeviceInfo& device, std::string_view engine,
                                        const pairing::Curve& curve) {
  const std::vector<std::string> variants = variants_for(device, curve.field);
  if (variants.empty()) {
    throw Error(ErrorCode::device_unavailable,
                fmt::format("cannot use {}: it has no engine for {}", device.name, curve.name));
  }
  std::vector<std::string> chosen;
  for (const std::string& variant : variants) {
    if (engine == variant || engine == engine_of(variant)) return {variant};
    if (chosen.empty() || engine_of(chosen.back()) != engine_of(variant)) chosen.push_back(variant);
  }
  if (engine.empty()) return chosen;
  throw Error(ErrorCode::device_unavailable,
              fmt::format("cannot use {}: it has no engine \"{}\" for {}, only {}", device.name,
                          engine, curve.name, fmt::join(variants, ", ")));
}

}  // namespace pairbatch
