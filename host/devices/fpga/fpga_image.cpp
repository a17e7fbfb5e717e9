#include "host/devices/fpga/fpga_image.hpp"

#include <sstream>

#include <fmt/format.h>
#include <pairbatch/error.hpp>

#include "fpga-port/opencl/source.hpp"
#include "host/support/embedded_files.hpp"
#include "host/support/sha256.hpp"
#include "kernels/codegen/source_text.hpp"

namespace pairbatch::fpga {
namespace {

// A label is this word, the digit, the hash of all the source but the label, and the field.
constexpr std::string_view label_format = "pairbatch-image-v1";

std::string unlabelled_source(const Core& core) {
  return with_includes_pasted(kernel_source(core));
}

[[noreturn]] void refuse(std::string_view reason) {
  throw Error(ErrorCode::device_unavailable,
              fmt::format("the image {}; build one from `pairbatch-fpga kernel`", reason));
}

}  // namespace

std::string image_source(const Core& core) {
  const std::string text = unlabelled_source(core);
  return source::define("LABEL", fmt::format("\"{} {} {} {}\"", label_format, core.digit,
                                             sha256(text), core.field.name())) +
         source::define("LABEL_BYTES", label_bytes) + text;
}

Core core_labelled(const std::string& label, const Field& field) {
  std::istringstream words(label);
  std::string format;
  int digit = 0;
  std::string hash;
  std::string field_name;
  std::getline(words >> format >> digit >> hash >> std::ws, field_name, '\0');
  if (format != label_format || digit < 1 || digit > Core::largest_digit) {
    refuse("has no label that this version of pairbatch knows");
  }
  if (field_name != field.name()) {
    refuse(
        fmt::format("is for a curve over {}, and this one is over {}", field_name, field.name()));
  }
  Core core(field, digit);
  if (hash != sha256(unlabelled_source(core))) {
    refuse("has the source hash of another version of the kernel");
  }
  return core;
}

}  // namespace pairbatch::fpga
