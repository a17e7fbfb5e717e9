#include "host/cli/claim_source.hpp"

#include "host/cli/messages.hpp"
#include "host/cli/record_reader.hpp"
#include "host/cli/suite_options.hpp"
#include "host/encoding/drand.hpp"
#include "host/encoding/parsers.hpp"
#include "host/support/require.hpp"

namespace pairbatch::cli {
namespace {

drand::Chain read_chain(const std::string& path, ByteText form) {
  Input input(path);
  RecordReader records(input);
  const OwnedParser<drand::Chain> parser = drand::chain_parser(form);
  drand::Chain chain;
  const std::optional<ReadRecord> record = records.next(*parser, chain);
  require(record.has_value(), "{} is empty; give --keys the network's /info", input.name());
  require(record->parsed.error.empty(), "{}: {}; give --keys the network's /info",
          place_of(input, record->position), record->parsed.error);
  drand::Chain another;
  require(!records.next(*parser, another), "{} describes more than one network; keep one",
          input.name());
  return chain;
}

}  // namespace

ClaimSource::ClaimSource(const Arguments& arguments)
    : arguments_(arguments), encoding_(arguments.notation.encoding) {
  const bool is_drand = arguments.served_by == "drand";
  require(arguments.network.empty() || !is_drand,
          "--network is for Ethereum; --keys names drand's");
  require(!arguments.on_server || !arguments.key_table || is_drand,
          "--server excludes --keys, as the server has its own table");
  if (is_drand) {
    open_drand();
  } else if (!arguments.served_by.empty()) {
    open_ethereum();
  } else {
    require(!arguments.curve.empty(), "--curve is required; see --help");
    suite_ = suite_of(arguments);
    parser_ = claim_parser(Labels::of(suite_),
                           {.has_key_table = arguments.key_table || arguments.on_server,
                            .trusts_keys = arguments.trust_keys,
                            .allows_no_keys = arguments.allow_no_keys,
                            .form = arguments.notation.bytes});
  }
}

void ClaimSource::adopt(const Suite& suite, Encoding encoding) {
  suite_ = with_tags(suite);
  const Suite& given = arguments_.suite;
  const auto require_same = [&](const char* option, const std::string& value,
                                const std::string& ours) {
    require(value.empty() || value == ours, "with --from {}, {} is {} here; leave it out",
            arguments_.served_by, option, ours);
  };
  require_same("--curve", arguments_.curve, suite_.curve);
  require_same("--scheme", given.scheme, suite_.scheme);
  require_same("--keys-in", given.keys_in, suite_.keys_in);
  require_same("--dst", given.tag, suite_.tag);
  encoding_ = encoding;
}

void ClaimSource::open_ethereum() {
  require(!arguments_.key_table, "with --from {}, each record has its key; leave out --keys",
          arguments_.served_by);
  adopt({}, Encoding::compressed);
  std::optional<ethereum::ForkVersion> network;
  if (!arguments_.network.empty()) network = ethereum::fork_version_of(arguments_.network);
  const ByteText form = arguments_.notation.bytes;
  if (arguments_.served_by == "eth-registration") {
    networks_ = {network.value_or(ethereum::mainnet)};
    parser_ = ethereum::registration_parser(Labels::of(suite_), form, *networks_.begin());
    return;
  }
  // Ether that is sent to mainnet with another network's deposit is lost.
  const auto on_network = [this](ethereum::ForkVersion version) {
    constexpr std::size_t most_named = 10;
    const bool is_new = networks_.size() < most_named && networks_.insert(version).second;
    if (is_new && arguments_.network.empty() && version != ethereum::mainnet)
      tell(fmt::format("there are deposits for {}, which are not valid on mainnet",
                       ethereum::network_of(version)));
  };
  parser_ = ethereum::deposit_parser(Labels::of(suite_), form, network, on_network);
}

void ClaimSource::open_drand() {
  require(arguments_.key_table.has_value(),
          "--from drand needs the network's /info; pass it as --keys");
  const drand::Chain chain = read_chain(*arguments_.key_table, arguments_.notation.bytes);
  adopt(chain.suite, chain.encoding);
  parser_ = drand::round_parser(chain, arguments_.notation.bytes);
}

std::string ClaimSource::likely_mistake() const {
  if (arguments_.served_by.empty()) return "if they were made otherwise, pass --scheme or --dst";
  if (arguments_.served_by == "drand") return "check that the rounds and --keys are of one network";
  std::vector<std::string> names;
  names.reserve(networks_.size());
  for (const ethereum::ForkVersion version : networks_)
    names.push_back(ethereum::network_of(version));
  return fmt::format("if they were not made for {}, pass --network", fmt::join(names, " or "));
}

}  // namespace pairbatch::cli
