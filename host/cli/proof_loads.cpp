#include "host/cli/proof_loads.hpp"

#include <numeric>

#include <pairbatch/pairbatch.hpp>

#include "host/encoding/element_codec.hpp"
#include "host/encoding/json_text.hpp"
#include "host/protocols/kzg.hpp"
#include "host/protocols/kzg_polynomials.hpp"
#include "host/support/integers.hpp"
#include "host/support/require.hpp"

namespace pairbatch::cli {
namespace {

using Work = ProofLoad::Work;
using Integers = std::vector<mpz_class>;

// Makes points from their logarithms, on the CPU.
class Trapdoor {
 public:
  explicit Trapdoor(const std::string& curve)
      : curve_(curve), r_(integer_of(Group(cpu_, curve).info().r)) {}

  mpz_class draw() { return random_.get_z_range(r_); }
  Integers draw(std::size_t count) {
    Integers all(count);
    std::ranges::generate(all, [this] { return draw(); });
    return all;
  }

  [[nodiscard]] mpz_class over(const mpz_class& a, mpz_class b) const {
    mpz_invert(b.get_mpz_t(), b.get_mpz_t(), r_.get_mpz_t());
    return a * b % r_;
  }

  [[nodiscard]] Bytes scalars(const Integers& all) const {
    Bytes bytes;
    for (const mpz_class& each : all)
      append(bytes, big_endian((each % r_ + r_) % r_, scalar_bytes));
    return bytes;
  }

  Bytes elements(const Integers& logarithms, std::string_view name = "g1") {
    Group group(cpu_, curve_, name);
    return group.multiply(group.info().generator, scalars(logarithms)).bytes;
  }

  Bytes encoded(const Integers& logarithms, Encoding encoding, std::string_view name = "g1") {
    return ElementCodec(cpu_, curve_, name, encoding).encode(elements(logarithms, name)).bytes;
  }

 private:
  Context cpu_{{.devices = {"cpu"}}};
  std::string curve_;
  mpz_class r_;
  gmp_randclass random_{gmp_randinit_default};
};

void require_as_expected(bool holds) {
  if (!holds) throw Error(ErrorCode::wrong_result, "a result of the benchmark is wrong");
}

template <class Verifier, class Record>
std::function<void()> verifying(Verifier verifier, std::vector<Record> records, std::size_t bad) {
  std::vector<Verdict> expected(records.size(), Verdict::valid);
  std::fill_n(expected.begin(), bad, Verdict::mismatch);
  return [kept = std::make_shared<Verifier>(std::move(verifier)), records = std::move(records),
          expected] { require_as_expected(kept->verify(records) == expected); };
}

std::function<void()> msm_round(Context& context, const std::string& curve, const ProofLoad& load) {
  Trapdoor trapdoor(curve);
  const Integers logarithms = trapdoor.draw(load.records * load.each);
  const Integers scalars = trapdoor.draw(logarithms.size());
  Integers totals(load.records);
  for (std::size_t i = 0; i < scalars.size(); ++i)
    totals[i / load.each] += logarithms[i] * scalars[i];
  return [group = std::make_shared<Group>(context, curve), points = trapdoor.elements(logarithms),
          bytes = trapdoor.scalars(scalars), lengths = std::vector(load.records, load.each),
          expected = trapdoor.elements(totals)] {
    require_as_expected(group->msm(points, bytes, lengths).bytes == expected);
  };
}

// The key is in gnark's raw form, and so are the proofs, as on bn254 is calldata.
std::function<void()> groth16_round(Context& context, const std::string& curve,
                                    const ProofLoad& load, std::size_t bad) {
  Trapdoor trapdoor(curve);
  const auto raw = [&](const Integers& logarithms, std::string_view group) {
    return trapdoor.encoded(logarithms, Encoding::uncompressed, group);
  };
  const auto [alpha, beta, gamma, delta] =
      std::array{trapdoor.draw(), trapdoor.draw(), trapdoor.draw(), trapdoor.draw()};
  const Integers terms = trapdoor.draw(1 + load.each);
  Bytes key;
  for (const Bytes& part : {raw({alpha, beta}, "g1"), raw({beta, gamma}, "g2"), raw({delta}, "g1"),
                            raw({delta}, "g2"), big_endian(terms.size(), 4), raw(terms, "g1")})
    append(key, part);

  const Integers a = trapdoor.draw(load.records);
  const Integers b = trapdoor.draw(load.records);
  Integers c;
  std::vector<Groth16Proof> records(load.records);
  for (std::size_t i = 0; i < records.size(); ++i) {
    const Integers inputs = trapdoor.draw(load.each);
    const mpz_class statement =
        std::inner_product(inputs.begin(), inputs.end(), terms.begin() + 1, terms.front(),
                           std::plus<mpz_class>(), std::multiplies<mpz_class>());
    c.emplace_back(trapdoor.over(a[i] * b[i] - alpha * beta - statement * gamma, delta) +
                   (i < bad ? 1 : 0));
    records[i].inputs = trapdoor.scalars(inputs);
  }
  for (const Bytes& all : {raw(a, "g1"), raw(b, "g2"), raw(c, "g1")}) {
    const std::size_t width = all.size() / records.size();
    for (std::size_t i = 0; i < records.size(); ++i)
      append(records[i].proof, View(all).subspan(i * width, width));
  }
  return verifying(Groth16Verifier(context, key), std::move(records), bad);
}

mpz_class integer_in(const Scalar& scalar) {
  Bytes bytes;
  ScalarField::append(bytes, scalar);
  return integer_of(bytes);
}

Bytes setup_with(Trapdoor& trapdoor, const Integers& powers) {
  const auto list = [&](std::string_view group) {
    const Bytes all = trapdoor.encoded(powers, Encoding::compressed, group);
    std::vector<std::string> texts(powers.size());
    const std::size_t width = all.size() / texts.size();
    for (std::size_t i = 0; i < texts.size(); ++i)
      append_hex(texts[i], View(all).subspan(i * width, width));
    return json::quote_all(texts);
  };
  return copy_of(
      bytes_of(json::object({{"g1_monomial", list("g1")}, {"g2_monomial", list("g2")}})));
}

// With the secret, any commitment can be opened to any values. A record of cells is one column.
std::function<void()> kzg_round(Context& context, const ProofLoad& load, std::size_t bad) {
  using Kind = KzgOpenings::Kind;
  const Kind kind = load.work == Work::cells   ? Kind::cells
                    : load.work == Work::blobs ? Kind::blobs
                                               : Kind::points;
  Trapdoor trapdoor("bls12-381");
  Integers powers = {1, trapdoor.draw()};
  while (powers.size() <= kzg::cell_size)
    powers.push_back(trapdoor.over(powers.back() * powers[1], 1));
  Integers commitments = trapdoor.draw(load.each);
  std::vector<KzgOpenings> records;
  for (std::size_t number = 0; number < load.records; ++number) {
    if (kind != Kind::cells) commitments = trapdoor.draw(load.each);
    KzgOpenings& record = records.emplace_back(
        KzgOpenings{kind, trapdoor.encoded(commitments, Encoding::compressed)});
    Integers proofs;
    for (std::size_t i = 0; i < load.each; ++i) {
      const Bytes value = trapdoor.scalars(trapdoor.draw(kzg::sizes_of(kind).value / scalar_bytes));
      append(record.values, value);
      mpz_class z = trapdoor.draw();
      mpz_class at_the_secret = 0;
      if (kind == Kind::points) {
        at_the_secret = integer_of(value);
        append(record.places, trapdoor.scalars({z}));
      } else if (kind == Kind::blobs) {
        const Scalar challenge = kzg::challenge_for(
            value, View(record.commitments).subspan(i * kzg::point_bytes, kzg::point_bytes));
        z = integer_in(challenge);
        at_the_secret = integer_in(kzg::value_of_blob(value, challenge));
      } else {
        kzg::Cell cell;
        for (std::size_t k = 0; k < cell.size(); ++k)
          cell.at(k) = ScalarField::read(View(value).subspan(k * scalar_bytes));
        kzg::interpolate(cell, number);
        for (std::size_t k = 0; k < cell.size(); ++k)
          at_the_secret += integer_in(cell.at(k)) * powers[k];
        z = integer_in(kzg::power_on_coset(number));
        append(record.places, big_endian(number, sizeof(std::uint64_t)));
      }
      proofs.push_back(trapdoor.over(commitments[i] - at_the_secret,
                                     powers[kind == Kind::cells ? kzg::cell_size : 1] - z));
    }
    if (number < bad) ++proofs.back();
    record.proofs = trapdoor.encoded(proofs, Encoding::compressed);
  }
  return verifying(KzgVerifier(context, setup_with(trapdoor, powers)), std::move(records), bad);
}

}  // namespace

bool ProofLoad::runs_on(std::string_view curve) const {
  return curve == "bls12-381" || (curve == "bn254" && (work == Work::msm || work == Work::groth16));
}

const std::vector<ProofLoad>& proof_loads() {
  static const std::vector<ProofLoad> loads = {
      {"msm-4096", Work::msm, 1, 4096},   {"msm-512x8", Work::msm, 512, 8},
      {"groth16-1", Work::groth16, 1, 3}, {"groth16-1024", Work::groth16, 1024, 3},
      {"kzg-point", Work::points, 1, 1},  {"kzg-blobs", Work::blobs, 6, 1},
      {"kzg-block", Work::cells, 128, 21}};
  return loads;
}

std::function<void()> round_of(Context& context, const std::string& curve, const ProofLoad& load,
                               std::size_t bad) {
  require(load.runs_on(curve), "the load {} is not for {}; use bls12-381", load.name, curve);
  require(bad <= (load.work == Work::msm ? 0 : load.records),
          "the load {} has fewer than {} records that can be bad", load.name, bad);
  if (load.work == Work::msm) return msm_round(context, curve, load);
  return load.work == Work::groth16 ? groth16_round(context, curve, load, bad)
                                    : kzg_round(context, load, bad);
}

}  // namespace pairbatch::cli
