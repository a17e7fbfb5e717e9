// The decoders that run in lanes, against the reference. An input's first byte picks the variant.

#include <deque>

#include <pairbatch/pairbatch.hpp>

#include "tests/fuzz/targets.hpp"

namespace pairbatch::fuzz {
namespace {

// Gives zeros once the input has run out.
class Tape {
 public:
  explicit Tape(std::string_view bytes) : rest_(bytes) {}

  Bytes take(std::size_t count) {
    const std::string_view part = rest_.substr(0, count);
    rest_.remove_prefix(part.size());
    Bytes bytes(part.begin(), part.end());
    bytes.resize(count);
    return bytes;
  }
  std::size_t below(std::size_t bound) { return take(1).front() % bound; }
  Bytes counted() { return take(below(256)); }
  Bytes rest() { return take(rest_.size()); }

 private:
  std::string_view rest_;
};

std::string byte(std::size_t value) { return {static_cast<char>(value)}; }
std::string text_of(const Bytes& bytes) { return {bytes.begin(), bytes.end()}; }
std::string counted(const Bytes& bytes) { return byte(bytes.size()) + text_of(bytes); }

struct Judges {
  Context engine{{.devices = {"cpu"}, .threads = 1}};
  Context reference{{.devices = {"reference"}, .threads = 1}};
  std::deque<Group> groups;  // on each in turn, as are the next
  std::deque<Verifier> verifiers;
};

std::string seed_of(const Claim& claim) {
  std::string seed = byte(static_cast<std::size_t>(claim.kind)) + byte(claim.keys.size());
  for (const PublicKey& key : claim.keys) seed += counted(std::get<Bytes>(key));
  seed += byte(claim.messages.size());
  for (const Bytes& message : claim.messages) seed += counted(message);
  return seed + counted(claim.signature);
}

// e(P, Q) e(-P, Q), as the curve's EIP encodes it.
Bytes true_check(Context& context, const CurveInfo& curve) {
  const bool is_197 = curve.name == "bn254";
  Group g1(context, curve.name);
  Bytes minus_one = g1.info().r;
  --minus_one.back();
  Bytes input;
  const auto append = [&](const Bytes& element, std::initializer_list<long> coordinates) {
    const auto width = static_cast<long>(curve.coordinate_bytes);
    for (const long i : coordinates) {
      input.insert(input.end(), is_197 ? 0 : 16, 0);
      std::copy_n(element.begin() + 1 + i * width, width, std::back_inserter(input));
    }
  };
  for (const Bytes& p : {g1.info().generator, g1.multiply(g1.info().generator, minus_one).bytes}) {
    append(p, {0, 1});
    const long swap = is_197 ? 1 : 0;
    append(Group(context, curve.name, "g2").info().generator, {swap, 1 - swap, 2 + swap, 3 - swap});
  }
  return input;
}

}  // namespace

Target raw_records() {
  static constexpr std::array names = {"e2-toy", "e3-toy",  "h2-toy", "h7-29",
                                       "tz2-79", "tzp-160", "bn254",  "bls12-381"};
  Target target = {[judges = std::make_shared<Judges>()](std::string_view bytes) {
    Tape tape(bytes);
    const std::size_t variant = tape.below(names.size());
    const char* const name = names[variant];
    const Bytes record = tape.take(curve(name).record_bytes);
    const Bytes result = judges->engine.pair(name, "", record);
    count_outcome(variant, result.front());
    insist(result == judges->reference.pair(name, "", record), "the reference has the same result");
  }};
  for (std::size_t i = 0; i < names.size(); ++i) {
    target.seeds.push_back(byte(i) + text_of(Sampler(names[i], 2, "mixed").next(1)));
  }
  return target;
}

// The reference does not decompress here, but it does judge the element that comes out.
Target compressed_elements() {
  const auto judges = std::make_shared<Judges>();
  Target target = {[judges](std::string_view bytes) {
    Tape tape(bytes);
    const std::size_t variant = tape.below(judges->groups.size() / 2);
    Group& group = judges->groups[2 * variant];
    const Bytes compressed = tape.take(group.info().compressed_bytes);
    const auto [element, statuses] = group.decompress(compressed);
    count_outcome(variant, static_cast<std::uint8_t>(statuses.front()));
    if (statuses.front() != Status::ok) return;
    insist(group.compress(element).bytes == compressed, "an element has one encoding");
    Bytes one(group.info().scalar_bytes);
    one.back() = 1;
    insist(judges->groups[2 * variant + 1].multiply(element, one).bytes == element,
           "the reference takes the element");
  }};
  for (const auto& [name, kind] : {std::pair("e2-toy", "g1"),
                                   {"e2-toy", "gt"},
                                   {"e3-toy", "g1"},
                                   {"e3-toy", "gt"},
                                   {"h2-toy", "g1"},
                                   {"h2-toy", "gt"},
                                   {"h7-29", "gt"},
                                   {"tz2-79", "g1"},
                                   {"otz-41", "g1"},
                                   {"bn254", "g2"},
                                   {"bls12-381", "g1"}}) {
    Group& group = judges->groups.emplace_back(judges->engine, name, kind);
    judges->groups.emplace_back(judges->reference, name, kind);
    const Bytes compressed = group.compress(group.info().generator).bytes;
    target.seeds.push_back(byte(target.seeds.size()) + text_of(compressed));
  }
  return target;
}

Target claims() {
  const auto judges = std::make_shared<Judges>();
  Target target = {[judges](std::string_view bytes) {
    Tape tape(bytes);
    const std::size_t variant = tape.below(judges->verifiers.size() / 2);
    Claim claim = {static_cast<Claim::Kind>(tape.below(4))};
    for (std::size_t i = tape.below(3); i > 0; --i) claim.keys.emplace_back(tape.counted());
    for (std::size_t i = tape.below(3); i > 0; --i) claim.messages.push_back(tape.counted());
    claim.signature = tape.counted();
    // A copy makes it a batch, with weights.
    const std::vector<Verdict> ours =
        judges->verifiers[2 * variant].verify(std::array{claim, claim});
    const Verdict verdict = judges->verifiers[2 * variant + 1].verify(std::array{claim}).front();
    count_outcome(variant, static_cast<std::uint8_t>(verdict));
    insist(ours == std::vector{verdict, verdict}, "the reference has the same verdict");
  }};
  for (const Suite& suite : {Suite{"bls12-381", "pop", "g1"}, Suite{"bn254", "basic", "g2"},
                             Suite{.curve = "h2-79", .scheme = "aug", .allow_insecure = true}}) {
    const std::string variant = byte(judges->verifiers.size() / 2);
    judges->verifiers.emplace_back(judges->engine, suite);
    judges->verifiers.emplace_back(judges->reference, suite);
    const std::vector<Claim> two = ClaimSampler(suite, 1).next(2);
    const Claim both = {Claim::Kind::aggregate,
                        {two[0].keys[0], two[1].keys[0]},
                        {two[0].messages[0], two[1].messages[0]},
                        Signer(suite).aggregate(std::array{two[0].signature, two[1].signature})};
    for (const Claim& claim : {two[0], both}) target.seeds.push_back(variant + seed_of(claim));
  }
  return target;
}

Target checks() {
  static constexpr std::array names = {"bn254", "bls12-381"};
  const auto judges = std::make_shared<Judges>();
  Target target = {[judges](std::string_view bytes) {
    Tape tape(bytes);
    const std::size_t variant = tape.below(names.size());
    const std::array inputs = {tape.rest()};
    const std::vector<Verdict> verdicts = judges->engine.check(names[variant], inputs);
    count_outcome(variant, static_cast<std::uint8_t>(verdicts.front()));
    insist(verdicts == judges->reference.check(names[variant], inputs),
           "the reference has the same verdict");
  }};
  for (std::size_t i = 0; i < names.size(); ++i) {
    const Bytes input = true_check(judges->engine, curve(names[i]));
    insist(judges->engine.check(names[i], std::array{input}).front() == Verdict::valid,
           "the seed is valid");
    target.seeds.push_back(byte(i) + text_of(input));
    target.seeds.push_back(target.seeds.back().substr(0, 1 + input.size() / 2));
  }
  return target;
}

}  // namespace pairbatch::fuzz
