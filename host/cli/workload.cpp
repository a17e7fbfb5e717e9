#include "host/cli/workload.hpp"

#include <array>
#include <utility>

#include <fmt/format.h>

#include "host/protocols/signing.hpp"
#include "host/runtime/group_facts.hpp"
#include "host/support/integers.hpp"
#include "host/support/require.hpp"

namespace pairbatch::cli {
namespace {

using signature::Signing;

void require_right(bool is_right) {
  if (!is_right)
    throw Error(ErrorCode::wrong_result, "a result was wrong, so there is no rate to report");
}

// The sum of the secrets signs once, in place of each of them.
Claim draw_aggregate(const Signing& signing, std::size_t keys, std::uint8_t seed) {
  constexpr std::size_t keys_at_a_time = 4096;
  const GroupFacts facts(signing.rules().curve);
  gmp_randclass random(gmp_randinit_default);
  random.seed(seed);
  Claim claim = {
      .kind = Claim::Kind::fast_aggregate, .messages = {Bytes(32, seed)}, .vouched = true};
  mpz_class sum = 0;
  while (claim.keys.size() < keys) {
    std::vector<Bytes> secrets(std::min(keys_at_a_time, keys - claim.keys.size()));
    for (Bytes& bytes : secrets) {
      const mpz_class secret = 1 + random.get_z_range(facts.r - 1);
      sum = (sum + secret) % facts.r;
      bytes = big_endian(secret, facts.scalar_bytes());
    }
    for (Bytes& key : signing.public_keys(std::vector<View>(secrets.begin(), secrets.end())))
      claim.keys.emplace_back(std::move(key));
  }
  const Bytes secret = big_endian(sum, facts.scalar_bytes());
  claim.signature =
      signing.sign(std::array{View(secret)}, signing.rules().message_tag(), claim.messages).front();
  return claim;
}

// Leaves each key's index in its place.
std::vector<Bytes> take_keys(std::vector<Claim>& claims) {
  std::vector<Bytes> keys;
  for (Claim& claim : claims) {
    for (PublicKey& key : claim.keys)
      keys.push_back(std::get<Bytes>(std::exchange(key, keys.size())));
  }
  return keys;
}

std::function<void()> verifying(Context& context, const Workload& workload,
                                std::vector<Claim> claims) {
  const auto verifier = std::make_shared<Verifier>(context, workload.suite, /*cached_keys=*/0);
  if (workload.loaded_keys) verifier->load_keys(take_keys(claims));
  std::vector<Verdict> expected(claims.size());
  for (std::size_t i = 0; i < claims.size(); ++i)
    expected[i] = workload.is_bad(i) ? Verdict::mismatch : Verdict::valid;
  return [verifier, expected, claims = std::move(claims)] {
    require_right(verifier->verify(claims) == expected);
  };
}

std::function<void()> validating(Context& context, const Suite& suite, std::vector<Bytes> keys) {
  return [&context, suite, keys = std::move(keys)] {
    require_right(Verifier(context, suite).load_keys(keys) ==
                  std::vector(keys.size(), Verdict::valid));
  };
}

// A signer has no context, so it is given the engine of this one. Its first signature is verified.
std::function<void()> signing(Context& context, const Suite& suite, const Bytes& message) {
  const Placement placement = context.prepare(suite.curve).front();
  const auto signer =
      std::make_shared<Signing>(suite, placement.device == "cpu" ? placement.engine : "");
  const GroupFacts facts(signer->rules().curve);
  const Bytes secret = big_endian(facts.r / 3, facts.scalar_bytes());
  const Bytes key = signer->public_keys(std::array{View(secret)}).front();
  const auto sign = [signer, secret,
                     hashed = std::array{signer->rules().signed_bytes(key, message)}] {
    return signer->sign(std::array{View(secret)}, signer->rules().message_tag(), hashed).front();
  };
  const std::vector<Claim> claims = {{.keys = {key}, .messages = {message}, .signature = sign()}};
  require_right(Verifier(context, suite).verify(claims).front() == Verdict::valid);
  return [sign, first = claims.front().signature] { require_right(sign() == first); };
}

}  // namespace

std::string_view Workload::items_name() const {
  return work == Work::verify ? "verifications" : work == Work::sign ? "signatures" : "keys";
}

// A bad claim has the next one's signature, which is well formed and so costs the most to refuse.
std::vector<Claim> Workload::draw() const {
  const std::size_t count = claims + (bad > 0 ? 1 : 0);
  std::vector<Claim> drawn;
  if (keys == 1) drawn = ClaimSampler(suite, 1, messages).next(count);
  while (drawn.size() < count)
    drawn.push_back(draw_aggregate(Signing(suite), keys, static_cast<std::uint8_t>(drawn.size())));
  for (std::size_t i = 0; i < claims; ++i) {
    if (is_bad(i)) drawn[i].signature = drawn[i + 1].signature;
  }
  drawn.resize(claims);
  return drawn;
}

std::span<const Workload> named_loads() {
  using enum Workload::Work;
  static const auto loads = std::to_array<Workload>(
      {{.name = "one", .claims = 1, .loaded_keys = true},
       {.name = "8-on-3", .claims = 8, .messages = 3, .loaded_keys = true},
       {.name = "64-on-3", .claims = 64, .messages = 3, .loaded_keys = true},
       {.name = "1024-on-1", .claims = 1024, .messages = 1, .loaded_keys = true},
       {.name = "64-distinct", .claims = 64, .loaded_keys = true},
       {.name = "1024-distinct", .claims = 1024, .loaded_keys = true},
       {.name = "committee", .claims = 1, .keys = 512, .loaded_keys = true},
       {.name = "block", .claims = 8, .keys = 30'000, .loaded_keys = true},
       {.name = "key-table", .work = validate_keys, .claims = 1, .keys = 100'000},
       {.name = "sign", .work = sign, .claims = 1}});
  return loads;
}

std::vector<std::string> names_of_loads() {
  std::vector<std::string> names;
  for (const Workload& load : named_loads()) names.emplace_back(load.name);
  return names;
}

Workload load_named(std::string_view name) {
  const auto found = std::ranges::find(named_loads(), name, &Workload::name);
  require(found != named_loads().end(), "no load is named \"{}\"; the loads are {}", name,
          fmt::join(names_of_loads(), ", "));
  return *found;
}

std::function<void()> round_of(Context& context, const Workload& workload,
                               std::vector<Claim> claims) {
  if (workload.work == Workload::Work::sign)
    return signing(context, workload.suite, claims.front().messages.front());
  if (workload.work == Workload::Work::validate_keys)
    return validating(context, workload.suite, take_keys(claims));
  return verifying(context, workload, std::move(claims));
}

}  // namespace pairbatch::cli
