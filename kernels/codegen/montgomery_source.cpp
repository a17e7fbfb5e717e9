#include "kernels/codegen/montgomery_source.hpp"

#include "kernels/codegen/source_text.hpp"

namespace pairbatch::gfp {

namespace {

using source::define;

// What chains.hpp and words.hpp both need.
std::string quotient_definitions(const Field& field) {
  const mpz_class p(field.prime_modulus());
  const int shift = field.bits() - 20;
  const mpz_class reciprocal = (mpz_class(1) << (49 + static_cast<mp_bitcnt_t>(shift))) / p;
  const mpz_class room = std::min<mpz_class>(Layout::chained(field).r() / p, 128);
  return define("ROOM", room.get_str()) + define("FREE_PRODUCTS", room.get_si() / 4) +
         define("TOP_SHIFT", shift) + define("RECIPROCAL", reciprocal.get_str());
}

std::string word_definitions(const Field& field) {
  const Layout layout = Layout::chained(field);
  const int count = layout.limbs() / 2;
  const auto define_words = [](const char* name, mpz_class integer, int length) {
    std::vector<std::uint64_t> words;
    for (; std::ssize(words) < length; integer >>= 64) words.push_back(integer.get_ui());
    return define(name, fmt::format("{:#x}", fmt::join(words, ", ")));
  };
  const mpz_class& p = layout.modulus();
  mpz_class inverse;
  mpz_invert(inverse.get_mpz_t(), p.get_mpz_t(), layout.r().get_mpz_t());
  return define("WORDS", count) + define_words("WORD_INVERSE", layout.r() - inverse, 1) +
         define_words("WORD_MODULUS", p, count) + define_words("WORD_TWICE", 2 * p, count) +
         define_words("WORD_COMPLEMENT", layout.r() - p, count) +
         define_words("WORD_BIAS", 1024 * p, count + 1);
}

}  // namespace

std::string montgomery_source(const Field& field, const Layout& layout, bool packs_lanes) {
  const auto define_limbs = [&](const char* name, const mpz_class& integer) {
    return define(name,
                  fmt::format("PB_SPLAT({})", fmt::join(layout.limbs_of(integer), "), PB_SPLAT(")));
  };
  const mpz_class& p = layout.modulus();
  const mpz_class fold =
      (p * layout.negative_inverse() + 1) >> static_cast<mp_bitcnt_t>(layout.limb_bits());
  std::string for_powers;
  if (packs_lanes) {
    const mpz_class s = Layout::chained(field).r();
    mpz_class inverse;
    mpz_invert(inverse.get_mpz_t(), s.get_mpz_t(), p.get_mpz_t());
    for_powers = quotient_definitions(field) + word_definitions(field) +
                 define_limbs("TO_WORDS", s % p) +
                 define_limbs("FROM_WORDS", layout.r() * layout.r() * inverse % p);
  }
  return define("FIELD", '"' + field.name() + '"') + define("LIMB_BITS", layout.limb_bits()) +
         define("LIMBS", layout.limbs()) + define("NARROW_LIMBS", Layout::narrow(field).limbs()) +
         define("STORED_WORDS", stored_words(field)) +
         define("NEGATIVE_INVERSE", fmt::format("({})", layout.negative_inverse())) +
         define_limbs("MODULUS", p) + define_limbs("ONE", layout.r() % p) +
         define_limbs("FOLD", fold) + for_powers +
         source::include(packs_lanes ? "gfp/packed_lanes.hpp" : "gfp/lanes.h") +
         source::include("gfp/montgomery.h");
}

std::string chained_source(const Field& field) {
  const Layout layout = Layout::chained(field);
  const auto define_limbs = [&](const char* name, const mpz_class& integer) {
    return define(name, fmt::format("{:#x}", fmt::join(layout.limbs_of(integer), ", ")));
  };
  const mpz_class& p = layout.modulus();
  const mpz_class r = layout.r();
  return define("FIELD", '"' + field.name() + '"') + define("LIMBS", layout.limbs()) +
         define("STORED_WORDS", stored_words(field)) +
         define("CONSTANT_OFFSET",
                Layout::narrow(field).limbs() + 2 * Layout::wide(field).limbs()) +
         define("NEGATIVE_INVERSE", fmt::format("{}U", layout.negative_inverse())) +
         quotient_definitions(field) + word_definitions(field) + define_limbs("MODULUS", p) +
         define_limbs("ONE", r % p) + define_limbs("LESS_BIAS", r - 2048 * p % r) +
         source::include("gfp/chained.hpp");
}

GroupShape gpu_shape(const Layout& layout, std::size_t threads) {
  const auto limbs = static_cast<std::size_t>(layout.limbs());
  return {.lanes = threads, .threads = threads, .register_bytes = threads * limbs * sizeof(int)};
}

}  // namespace pairbatch::gfp
