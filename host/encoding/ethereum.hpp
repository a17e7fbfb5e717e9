// What Ethereum's validators sign outside the chain: staking deposits, and registrations with a
// relay. Each record becomes a claim on its signing root.
#pragma once

#include <array>
#include <functional>
#include <optional>
#include <string>

#include "host/encoding/labels.hpp"
#include "host/encoding/notation.hpp"
#include "host/encoding/parser.hpp"

namespace pairbatch::ethereum {

// Both are signed under a network's fork version at genesis, whatever forks have come since.
using ForkVersion = std::array<std::uint8_t, 4>;
inline constexpr ForkVersion mainnet = {};

// From a network's name, or the version's hex. Throws Error if it is neither.
ForkVersion fork_version_of(std::string_view network);

// The other way.
std::string network_of(ForkVersion version);

// Without a `network`, each deposit is judged on the one that it names, or else on mainnet.
// `on_network` is told of each that is used.
OwnedParser<Claim> deposit_parser(Labels labels, ByteText form, std::optional<ForkVersion> network,
                                  std::function<void(ForkVersion)> on_network);

OwnedParser<Claim> registration_parser(Labels labels, ByteText form, ForkVersion network);

}  // namespace pairbatch::ethereum
