#include "kernels/codegen/montgomery_source.hpp"

#include "kernels/codegen/source_text.hpp"

namespace pairbatch::gfp {

using source::define;

std::string montgomery_source(const Field& field, const Layout& layout) {
  const auto define_limbs = [&](const char* name, const mpz_class& integer) {
    return define(name,
                  fmt::format("PB_SPLAT({})", fmt::join(layout.limbs_of(integer), "), PB_SPLAT(")));
  };
  const mpz_class& p = layout.modulus();
  const mpz_class fold =
      (p * layout.negative_inverse() + 1) >> static_cast<mp_bitcnt_t>(layout.limb_bits());
  return define("FIELD", '"' + field.name() + '"') + define("LIMB_BITS", layout.limb_bits()) +
         define("LIMBS", layout.limbs()) + define("NARROW_LIMBS", Layout::narrow(field).limbs()) +
         define("STORED_WORDS", stored_words(field)) +
         define("NEGATIVE_INVERSE", fmt::format("({})", layout.negative_inverse())) +
         define_limbs("MODULUS", p) + define_limbs("ONE", layout.r() % p) +
         define_limbs("FOLD", fold) + source::include("gfp/montgomery.h");
}

GroupShape gpu_shape(const Field& field, std::size_t threads) {
  const auto limbs = static_cast<std::size_t>(Layout::narrow(field).limbs());
  return {.lanes = threads, .threads = threads, .register_bytes = threads * limbs * sizeof(int)};
}

}  // namespace pairbatch::gfp
