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

std::string chained_source(const Field& field) {
  const Layout layout = Layout::chained(field);
  const auto define_limbs = [&](const char* name, const mpz_class& integer) {
    return define(name, fmt::format("{:#x}", fmt::join(layout.limbs_of(integer), ", ")));
  };
  const mpz_class& p = layout.modulus();
  const mpz_class r = layout.r();
  const int shift = field.bits() - 20;
  const mpz_class reciprocal = (mpz_class(1) << static_cast<mp_bitcnt_t>(49 + shift)) / p;
  return define("FIELD", '"' + field.name() + '"') + define("LIMBS", layout.limbs()) +
         define("STORED_WORDS", stored_words(field)) +
         define("CONSTANT_OFFSET",
                Layout::narrow(field).limbs() + 2 * Layout::wide(field).limbs()) +
         define("NEGATIVE_INVERSE", fmt::format("{}U", layout.negative_inverse())) +
         define("FREE_PRODUCTS", std::min<mpz_class>(r / (4 * p), 32).get_str()) +
         define("TOP_SHIFT", shift) + define("RECIPROCAL", reciprocal.get_str()) +
         define_limbs("MODULUS", p) + define_limbs("ONE", r % p) +
         define_limbs("LESS_BIAS", r - 2048 * p % r) + source::include("gfp/chained.hpp");
}

GroupShape gpu_shape(const Layout& layout, std::size_t threads) {
  const auto limbs = static_cast<std::size_t>(layout.limbs());
  return {.lanes = threads, .threads = threads, .register_bytes = threads * limbs * sizeof(int)};
}

}  // namespace pairbatch::gfp
