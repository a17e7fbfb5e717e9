// The client of pairbatch-reference. That program links NTL, which on Debian links GPL code, so
// it runs as a child process. reference/main.cpp describes the protocol.
#pragma once

#include <memory>

#include "host/devices/common/device.hpp"
#include "host/runtime/group_programs.hpp"
#include "host/runtime/worker.hpp"
#include "kernels/curves/curves.hpp"

namespace pairbatch {

inline constexpr std::string_view reference_name = "reference";

// Looks for $PAIRBATCH_REFERENCE if that is set; otherwise beside this program, then on PATH.
// The entry cannot be opened as a Device, since the reference runs no programs.
std::vector<FoundDevice> find_reference();

// One process for each thread. It takes records of any shape, whichever is named.
std::unique_ptr<Worker> make_reference_worker(const pairing::Curve& curve, pairing::Pairing pairing,
                                              std::size_t threads);

// The same for add or multiply.
std::unique_ptr<Worker> make_reference_worker(const groups::GroupPrograms& programs,
                                              groups::Operation operation, std::size_t threads);

// For work that is put together from the reference's answers. The function takes whole records.
std::unique_ptr<Worker> make_reference_worker(std::size_t record_bytes, std::size_t threads,
                                              std::function<Bytes(View records)> compute);

template <class Item>
std::unique_ptr<Worker> make_reference_worker(std::size_t threads,
                                              std::function<Bytes(std::span<const Item>)> compute) {
  return make_reference_worker(sizeof(Item), threads, [compute = std::move(compute)](View records) {
    return compute({reinterpret_cast<const Item*>(records.data()), records.size() / sizeof(Item)});
  });
}

// The unit u, in seconds: one product modulo x^239 + x^81 + 1 with NTL, the best of a few
// milliseconds of them. It is a clock that every machine has, not a peer.
double measure_unit();

}  // namespace pairbatch
