#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <system_error>

#include "host/api/secret_key_state.hpp"
#include "host/protocols/randomness.hpp"
#include "host/protocols/rules.hpp"
#include "host/support/descriptor.hpp"
#include "host/support/integers.hpp"
#include "host/support/require.hpp"
#include "host/support/secret_hex.hpp"

namespace pairbatch {
namespace {

constexpr std::string_view file_mark = "pairbatch-secret-key-v1";
constexpr std::string_view blanks = " \t\r\n";
constexpr std::size_t longest_file = 1024;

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

void skip_blanks(std::string_view& text) {
  text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
}

std::string_view take_word(std::string_view& text) {
  skip_blanks(text);
  const std::string_view word = text.substr(0, text.find_first_of(blanks));
  text.remove_prefix(word.size());
  return word;
}

// It looks for the x before the 0, so that no branch shows whether a key begins with that digit.
bool decode_key(std::string_view text, std::span<std::uint8_t> key) {
  skip_blanks(text);
  if (text.size() > 2 && (text[1] == 'x' || text[1] == 'X') && text[0] == '0')
    text.remove_prefix(2);
  const std::size_t digits = 2 * key.size();
  return text.size() >= digits && text.find_first_not_of(blanks, digits) == std::string::npos &&
         decode_secret_hex(text.substr(0, digits), key);
}

std::string last_failure() { return std::generic_category().message(errno); }

// A terminal's mode says nothing of who saw what was typed, and nobody can open a file with no
// name.
void require_private(const Descriptor& file, const std::string& path) {
  struct stat facts = {};
  require(fstat(file.get(), &facts) == 0, "cannot read {}: {}", path, last_failure());
  const bool holds_data = (S_ISREG(facts.st_mode) && facts.st_nlink > 0) || S_ISFIFO(facts.st_mode);
  require(!holds_data || (facts.st_mode & (S_IRWXG | S_IRWXO)) == 0,
          "{0} is a secret key that other users can read or change (mode {1:04o}); run "
          "`chmod 600 {0}`",
          path, facts.st_mode & 07777);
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

// Streams would leave copies in buffers that cannot be wiped. No message quotes the file.
SecretKey SecretKey::load(const std::string& path) {
  Storage<char> buffer(longest_file + 1, Secrecy::secret);
  const Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  require(file.get() >= 0, "cannot read {}: {}", path, last_failure());
  std::size_t size = 0;
  while (const ssize_t got = read(file.get(), buffer.data() + size, buffer.size() - size)) {
    require(got > 0, "cannot read {}: {}", path, last_failure());
    size += static_cast<std::size_t>(got);
  }

  std::string_view text(buffer.data(), size);
  if (text.starts_with("\xef\xbb\xbf")) text.remove_prefix(3);
  const std::string_view mark = take_word(text);
  const pairing::Curve* const curve = pairing::find_curve(take_word(text));
  require(size <= longest_file && mark == file_mark && curve != nullptr,
          "{} is not a key file, which is one line of UTF-8: {} CURVE HEX", path, file_mark);
  auto state = std::make_unique<State>(signature::signing_curve_named(curve->name));
  require(decode_key(text, state->bytes), "{} is damaged: a key on {} has {} hex digits", path,
          curve->name, 2 * state->bytes.size());
  require_private(file, path);
  return SecretKey(std::move(state));
}

void SecretKey::save(const std::string& path) const {
  const std::string heading = fmt::format("{} {} ", file_mark, curve());
  Storage<char> line(heading.size() + 2 * state_->bytes.size() + 1, '\n', Secrecy::secret);
  std::ranges::copy(heading, line.begin());
  encode_secret_hex(state_->bytes, std::span(line).subspan(heading.size()));

  const Descriptor file(open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600));
  require(file.get() >= 0, "cannot create {}: {}", path, last_failure());
  errno = ENOSPC;  // what a short write means
  if (write(file.get(), line.data(), line.size()) == std::ssize(line) && fsync(file.get()) == 0)
    return;
  const std::string cause = last_failure();
  unlink(path.c_str());
  throw Error(ErrorCode::invalid_argument, fmt::format("cannot write {}: {}", path, cause));
}

}  // namespace pairbatch
