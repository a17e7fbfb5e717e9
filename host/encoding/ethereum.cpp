#include "host/encoding/ethereum.hpp"

#include <map>

#include "host/encoding/object_reader.hpp"
#include "host/encoding/ssz.hpp"
#include "host/runtime/names.hpp"
#include "host/support/require.hpp"

namespace pairbatch::ethereum {
namespace {

using DomainType = std::array<std::uint8_t, 4>;

const std::map<std::string, ForkVersion>& networks() {
  static const std::map<std::string, ForkVersion> versions = {{"mainnet", mainnet},
                                                              {"sepolia", {0x90, 0x00, 0x00, 0x69}},
                                                              {"holesky", {0x01, 0x01, 0x70, 0x00}},
                                                              {"hoodi", {0x10, 0x00, 0x09, 0x10}},
                                                              {"gnosis", {0x00, 0x00, 0x00, 0x64}},
                                                              {"chiado", {0x00, 0x00, 0x00, 0x6f}}};
  return versions;
}

// Reads a signed container. The first two fields must be the key and the signature.
class SignedParser : public Parser<Claim>, protected ObjectReader {
 public:
  ParsedRecord parse(std::string_view text, Claim& claim) final {
    claim = {};
    claim_ = &claim;
    bytes_.clear();
    integers_.clear();
    return read(text);
  }

 protected:
  enum : std::size_t { pubkey, signature, first_own };
  static constexpr std::size_t key_bytes = 48;
  static constexpr std::size_t signature_bytes = 96;

  using ObjectReader::ObjectReader;

  void keep_bytes(std::size_t field, Value value) { bytes_[field] = read_bytes(field, value); }

  void keep_integer(std::size_t field, Value value) {
    const std::optional<std::uint64_t> integer = read_integer(field, value);
    if (!integer) complain(fmt::format("\"{}\" is over 64 bits", name_of(field)));
    integers_[field] = integer.value_or(0);
  }

  // These two are required.
  const Bytes& bytes_at(std::size_t field, std::size_t length) {
    require(field);
    const Bytes& bytes = bytes_[field];
    if (bytes.size() != length)
      complain(fmt::format("\"{}\" has {} bytes, not {}", name_of(field), bytes.size(), length));
    return bytes;
  }
  Digest root_of_integer(std::size_t field) {
    require(field);
    return TreeHasher::integer(integers_[field]);
  }

  Digest root_of_bytes(std::size_t field, std::size_t length) {
    return tree_.vector(bytes_at(field, length));
  }
  Digest root_of(std::vector<Digest> members) { return tree_.container(std::move(members)); }

  // The domain has no root of the genesis validators, so that these can be signed before there are
  // any.
  void claim_that_it_signs(const Digest& object, DomainType type, ForkVersion version) {
    const Digest fork = root_of({tree_.vector(version), Digest()});
    Digest domain = {};
    copy_into(copy_into(domain, type), View(fork).first(domain.size() - type.size()));
    claim_->keys = {bytes_at(pubkey, key_bytes)};
    claim_->messages = {copy_of(root_of({object, domain}))};
    claim_->signature = bytes_at(signature, signature_bytes);
  }

 private:
  TreeHasher tree_;
  std::map<std::size_t, Bytes> bytes_;
  std::map<std::size_t, std::uint64_t> integers_;
  Claim* claim_ = nullptr;
};

// As the staking deposit tools write one. The beacon API has the same inside "data".
class DepositParser final : public SignedParser {
 public:
  DepositParser(Labels labels, ByteText form, std::optional<ForkVersion> network,
                std::function<void(ForkVersion)> on_network)
      : SignedParser({{"pubkey", {"public_key"}},
                      {"signature"},
                      {"withdrawal_credentials", {"withdrawalcredentials"}},
                      {"amount"},
                      {"deposit_message_root"},
                      {"deposit_data_root"},
                      {"fork_version"},
                      {"network_name"},
                      {"eth2_network_name"},
                      {.ours = "data", .is_wrapper = true}},
                     R"({"pubkey", "withdrawal_credentials", "amount", "signature"})",
                     std::move(labels), form),
        network_(network),
        on_network_(std::move(on_network)) {}

 private:
  enum : std::size_t {
    credentials = first_own,
    amount,
    message_root,
    data_root,
    fork_version,
    name,
    older_name
  };

  void read_member(std::size_t field, Value value) override {
    if (field == amount) return keep_integer(field, value);
    if (field < name) return keep_bytes(field, value);
    names_.at(field - name) = plain_name(read_text(field, value));
  }

  // All that the run and the record say of the network must agree.
  ForkVersion network() {
    std::optional<ForkVersion> found = network_;
    std::string source = "--network";
    const auto take = [&](std::size_t field, ForkVersion version) {
      if (found && found != version) {
        complain(fmt::format("the record's \"{}\" is for {}, but {} is for {}", name_of(field),
                             network_of(version), source, network_of(*found)));
      }
      found = version;
      source = fmt::format("its \"{}\"", name_of(field));
    };
    if (ForkVersion stated = {}; has(fork_version)) {
      const Bytes& bytes = bytes_at(fork_version, stated.size());
      if (bytes.size() == stated.size()) copy_into(stated, bytes);
      take(fork_version, stated);
    }
    for (const std::size_t field : {name, older_name}) {
      if (!has(field)) continue;
      if (const auto known = networks().find(names_.at(field - name)); known != networks().end()) {
        take(field, known->second);
      } else if (!network_ && found.value_or(mainnet) == mainnet) {
        complain(
            fmt::format("the record's \"{}\" is not a network that pairbatch knows, and its "
                        "fork version is not given or is mainnet's; pass --network",
                        name_of(field)));
      }
    }
    return found.value_or(mainnet);
  }

  // The deposit contract is given the second root, and refuses a deposit that has another.
  void conclude() override {
    std::vector members = {root_of_bytes(pubkey, key_bytes), root_of_bytes(credentials, 32),
                           root_of_integer(amount)};
    const Digest of_message = root_of(members);
    members.push_back(root_of_bytes(signature, signature_bytes));
    const ForkVersion version = network();
    claim_that_it_signs(of_message, {3, 0, 0, 0}, version);
    const std::array<std::pair<std::size_t, Digest>, 2> roots = {
        {{message_root, of_message}, {data_root, root_of(members)}}};
    for (const auto& [field, root] : roots) {
      if (has(field) && !std::ranges::equal(bytes_at(field, root.size()), root))
        refute(fmt::format("\"{}\" is not the root of this deposit", name_of(field)));
    }
    on_network_(version);
  }

  std::optional<ForkVersion> network_;
  std::function<void(ForkVersion)> on_network_;
  std::array<std::string, 2> names_;
};

// As the builder API has one. A relay's list of duties has the same inside "entry".
class RegistrationParser final : public SignedParser {
 public:
  RegistrationParser(Labels labels, ByteText form, ForkVersion network)
      : SignedParser({{"pubkey"},
                      {"signature"},
                      {"fee_recipient"},
                      {"gas_limit"},
                      {"timestamp"},
                      {.ours = "message", .is_wrapper = true},
                      {.ours = "entry", .is_wrapper = true}},
                     R"({"message": {...}, "signature": "..."})", std::move(labels), form),
        network_(network) {}

 private:
  enum : std::size_t { fee_recipient = first_own, gas_limit, timestamp };

  void read_member(std::size_t field, Value value) override {
    if (field >= gas_limit) return keep_integer(field, value);
    keep_bytes(field, value);
  }

  void conclude() override {
    claim_that_it_signs(root_of({root_of_bytes(fee_recipient, 20), root_of_integer(gas_limit),
                                 root_of_integer(timestamp), root_of_bytes(pubkey, key_bytes)}),
                        {0, 0, 0, 1}, network_);
  }

  ForkVersion network_;
};

}  // namespace

ForkVersion fork_version_of(std::string_view network) {
  if (const auto known = networks().find(plain_name(network)); known != networks().end())
    return known->second;
  std::vector<std::string_view> names;
  for (const auto& [name, version] : networks()) names.push_back(name);
  ForkVersion version = {};
  Bytes bytes;
  require(
      decode_hex_bytes(network, bytes) == HexResult::ok && bytes.size() == version.size(),
      "no network is named \"{}\"; give one of {}, or its fork version at genesis as four bytes "
      "of hex",
      network, fmt::join(names, ", "));
  copy_into(version, bytes);
  return version;
}

std::string network_of(ForkVersion version) {
  for (const auto& [name, known] : networks()) {
    if (known == version) return name;
  }
  return fmt::format("0x{:02x}", fmt::join(version, ""));
}

OwnedParser<Claim> deposit_parser(Labels labels, ByteText form, std::optional<ForkVersion> network,
                                  std::function<void(ForkVersion)> on_network) {
  return std::make_unique<DepositParser>(std::move(labels), form, network, std::move(on_network));
}

OwnedParser<Claim> registration_parser(Labels labels, ByteText form, ForkVersion network) {
  return std::make_unique<RegistrationParser>(std::move(labels), form, network);
}

}  // namespace pairbatch::ethereum
