#include "bench/peers/mcl_pairings.hpp"

#include <algorithm>
#include <stdexcept>
#include <string>

#include <pairbatch/catalogue.hpp>

#include "host/support/hex.hpp"

namespace pairbatch::bench {
namespace {

constexpr int bn_snark1 = 4;
constexpr int words_of_r_and_p = 46;  // 10 * 4 + 6; mcl refuses to start if it was built otherwise

// mcl's text for an affine point: "1", then its coordinates.
std::string text_of(std::span<const std::uint8_t> element, std::size_t coordinates,
                    std::size_t width) {
  std::string text = "1";
  for (std::size_t i = 0; i < coordinates; ++i) {
    text += ' ';
    append_hex(text, element.subspan(1 + i * width, width));
  }
  return text;
}

}  // namespace

MclPairings::MclPairings(const Wheel& wheel, std::span<const std::uint8_t> records)
    : pairing_(wheel["mclBn_pairing"]), is_in_subgroup_(wheel["mclBnG2_isValidOrder"]) {
  int (*const start)(int curve, int words) = wheel["mclBn_init"];
  int (*const read_g1)(G1*, const char*, std::size_t, int base) = wheel["mclBnG1_setStr"];
  int (*const read_g2)(G2*, const char*, std::size_t, int base) = wheel["mclBnG2_setStr"];
  if (start(bn_snark1, words_of_r_and_p) != 0) throw std::runtime_error("mcl cannot use BN_SNARK1");

  const CurveInfo info = curve("bn254");
  for (; !records.empty(); records = records.subspan(info.record_bytes)) {
    const std::string p = text_of(records, info.p_coordinates, info.coordinate_bytes);
    const std::string q =
        text_of(records.subspan(info.record_bytes / 2), info.q_coordinates, info.coordinate_bytes);
    Item& item = items_.emplace_back();
    if (read_g1(&item.p, p.data(), p.size(), 16) != 0 ||
        read_g2(&item.q, q.data(), q.size(), 16) != 0) {
      throw std::runtime_error("mcl refuses one of our points");
    }
  }
}

void MclPairings::pair() {
  for (Item& item : items_) pairing_(&item.value, &item.p, &item.q);
}

bool MclPairings::test_subgroups() const {
  return std::ranges::all_of(items_,
                             [&](const Item& item) { return is_in_subgroup_(&item.q) == 1; });
}

}  // namespace pairbatch::bench
