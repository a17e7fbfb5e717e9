#include "host/api/secret_files.hpp"
#include "host/api/secret_key_state.hpp"
#include "host/protocols/randomness.hpp"
#include "host/protocols/rules.hpp"
#include "host/support/integers.hpp"
#include "host/support/require.hpp"
#include "host/support/secret_hex.hpp"

namespace pairbatch {
namespace {

constexpr std::string_view file_mark = "pairbatch-secret-key-v1";
constexpr std::string_view blanks = " \t\r\n";

// Subtracts r a byte at a time, so that only the answer depends on the key.
bool is_from_1_to_r_less_1(View key, const mpz_class& r) {
  const Bytes bound = big_endian(r, key.size());
  unsigned borrow = 0;
  unsigned any = 0;
  for (std::size_t i = key.size(); i-- > 0;) {
    borrow = (key[i] - borrow - bound[i]) >> 8 & 1;
    any |= key[i];
  }
  return (borrow & (any + 0xff) >> 8) != 0;
}

std::string_view take_word(std::string_view& text) {
  text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
  const std::string_view word = text.substr(0, text.find_first_of(blanks));
  text.remove_prefix(word.size());
  return word;
}

}  // namespace

SecretKey::SecretKey(std::unique_ptr<State> state) : state_(std::move(state)) {
  require(is_from_1_to_r_less_1(state_->bytes, state_->facts.r),
          "a secret key must be from 1 to r - 1");
}

SecretKey::SecretKey(SecretKey&& other) noexcept = default;
SecretKey& SecretKey::operator=(SecretKey&& other) noexcept = default;
SecretKey::~SecretKey() = default;

const std::string& SecretKey::curve() const { return state_->curve.name; }

SecretKey SecretKey::generate(std::string_view curve) {
  auto state = std::make_unique<State>(signature::signing_curve_named(curve));
  const mpz_class& r = state->facts.r;
  const std::size_t spare_bits = 8 * state->bytes.size() - mpz_sizeinbase(r.get_mpz_t(), 2);
  while (!is_from_1_to_r_less_1(state->bytes, r)) {
    signature::draw_secret(state->bytes);
    state->bytes.front() &= static_cast<std::uint8_t>(0xff >> spare_bits);
  }
  return SecretKey(std::move(state));
}

SecretKey SecretKey::from_bytes(std::string_view curve, std::span<const std::uint8_t> bytes) {
  auto state = std::make_unique<State>(signature::signing_curve_named(curve));
  require(bytes.size() == state->bytes.size(), "a secret key on {} has {} bytes, not {}", curve,
          state->bytes.size(), bytes.size());
  std::ranges::copy(bytes, state->bytes.begin());
  return SecretKey(std::move(state));
}

SecretKey SecretKey::load(const std::string& path) {
  const SecretFile file(path, "a secret key");
  std::string_view text = file.text();
  const std::string_view mark = take_word(text);
  const pairing::Curve* const curve = pairing::find_curve(take_word(text));
  require(
      !file.is_too_long() && mark == file_mark && curve != nullptr,
      "{} is not a key file, which is one line of UTF-8: {} CURVE HEX{}", path, file_mark,
      mark.starts_with('{') ? "; an EIP-2335 keystore needs its password, as --password-file" : "");
  auto state = std::make_unique<State>(signature::signing_curve_named(curve->name));
  const std::size_t size = std::exchange(state->bytes, secret_from_hex(text)).size();
  require(state->bytes.size() == size, "{} is damaged: a key on {} has {} hex digits", path,
          curve->name, 2 * size);
  file.require_private();
  return SecretKey(std::move(state));
}

void SecretKey::save(const std::string& path) const {
  const std::string heading = fmt::format("{} {} ", file_mark, curve());
  Storage<char> line(heading.size() + 2 * state_->bytes.size() + 1, '\n', Secrecy::secret);
  std::ranges::copy(heading, line.begin());
  encode_secret_hex(state_->bytes, std::span(line).subspan(heading.size()));
  write_secret_file(path, line);
}

}  // namespace pairbatch
