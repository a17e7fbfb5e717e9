// What computes on devices: contexts and verifiers.

#include <limits>
#include <utility>

#include "host/python/bindings.hpp"
#include "host/python/completions.hpp"
#include "host/python/noting_context.hpp"
#include "host/support/bytes.hpp"
#include "host/support/require.hpp"

namespace pairbatch::python {
namespace {

template <class Byte, class... Constraints>
using Array = nb::ndarray<Byte, nb::c_contig, Constraints...>;
using Rows = Array<const std::uint8_t, nb::device::cpu, nb::ndim<2>>;
using Indices = Array<const std::uint64_t, nb::device::cpu, nb::ndim<1>>;

// A coroutine cannot wait for room, and its records are in memory already, so the queue has no
// bound.
void construct(NotingContext* made, const std::vector<std::string>& devices,
               const std::string& engine, std::size_t threads, std::size_t batch, double check_rate,
               std::int64_t longest_wait_ns, const std::string& fpga_image,
               const std::string& algorithm) {
  const Released released;
  new (made) NotingContext({.devices = devices,
                            .engine = engine,
                            .threads = threads,
                            .batch = batch,
                            .check_rate = check_rate,
                            .longest_wait = std::chrono::nanoseconds(longest_wait_ns),
                            .most_queued = std::numeric_limits<std::size_t>::max() / 2,
                            .fpga_image = fpga_image,
                            .algorithm = algorithm});
}

void pair(NotingContext& self, std::string_view curve, std::string_view pairing,
          const HostBytes& records, const Array<std::uint8_t, nb::device::cpu>& results) {
  const Released released;
  self.context.pair(curve, pairing, view_of(records), {results.data(), results.size()});
}

void pair_on_card(NotingContext& self, std::string_view name, std::string_view pairing,
                  const Array<const std::uint8_t, nb::device::cuda>& records,
                  const Array<std::uint8_t, nb::device::cuda>& results) {
  const CurveInfo info = curve(name);
  const std::size_t count = records.size() / info.record_bytes;
  require(records.size() == count * info.record_bytes &&
              (records.ndim() < 2 || records.shape(records.ndim() - 1) == info.record_bytes),
          "the records are not rows of the curve's record_bytes");
  require(results.size() == count * info.result_bytes,
          "out must have result_bytes for each record");
  require(records.device_id() == results.device_id(), "the records and out are on different cards");
  const std::less<> before;
  require(!before(records.data(), results.data() + results.size()) ||
              !before(results.data(), records.data() + records.size()),
          "the records and the results overlap");
  const Released released;
  self.context.pair_on_card(name, pairing, "cuda:" + std::to_string(records.device_id()),
                            records.data(), results.data(), count);
}

Bytes row_of(const Rows& rows, std::size_t index) {
  const std::uint8_t* first = rows.data() + index * rows.shape(1);
  return {first, first + rows.shape(1)};
}

PublicKey key_at(const Rows& keys, std::size_t index) { return row_of(keys, index); }
PublicKey key_at(const Indices& keys, std::size_t index) { return keys.data()[index]; }

template <class Keys>
NumPyBytes verify_rows(Verifier& verifier, const Keys& keys, const Rows& messages,
                       const Rows& signatures) {
  require(keys.shape(0) == messages.shape(0) && keys.shape(0) == signatures.shape(0),
          "the keys, messages and signatures must have the same number of rows");
  return array_from([&] {
    std::vector<Claim> claims(keys.shape(0));
    for (std::size_t i = 0; i < claims.size(); ++i) {
      claims[i] = {.keys = {key_at(keys, i)},
                   .messages = {row_of(messages, i)},
                   .signature = row_of(signatures, i)};
    }
    return verifier.verify(claims);
  });
}

void bind_reports(nb::module_& module) {
  nb::class_<Placement>(module, "Placement", "Where one pairing on one curve runs.")
      .def_ro("device", &Placement::device)
      .def_ro("description", &Placement::description)
      .def_ro("engine", &Placement::engine)
      .def_ro("algorithm", &Placement::algorithm)
      .def_ro("lanes", &Placement::lanes)
      .def_ro("batch", &Placement::batch)
      .def_ro("threads", &Placement::threads);
  nb::class_<DeviceStatistics>(module, "DeviceStatistics")
      .def_ro("device", &DeviceStatistics::device)
      .def_ro("records", &DeviceStatistics::records)
      .def_ro("busy_seconds", &DeviceStatistics::busy_seconds)
      .def_ro("retired_because", &DeviceStatistics::retired_because, "Empty while it works.")
      .def_ro("is_in_doubt", &DeviceStatistics::is_in_doubt,
              "It gave a wrong value, so results from before then may be wrong too.");
  nb::class_<Statistics>(module, "Statistics", "Counters since the context was made.")
      .def_ro("records", &Statistics::records)
      .def_ro("launches", &Statistics::launches)
      .def_ro("checked", &Statistics::checked)
      .def_ro("downloads", &Statistics::downloads)
      .def_ro("downloaded_bytes", &Statistics::downloaded_bytes)
      .def_ro("uploaded_bytes", &Statistics::uploaded_bytes)
      .def_prop_ro("mean_fill", &Statistics::mean_fill)
      .def_prop_ro("mean_wait_seconds", &Statistics::mean_wait_seconds)
      .def_ro("devices", &Statistics::devices);
}

void bind_tickets(nb::module_& module) {
  nb::class_<Completions>(module, "Completions")
      .def(nb::init<>())
      .def("fileno", &Completions::descriptor)
      .def("take", &Completions::take,
           "The numbers of the requests that have ended since the last call.");
  nb::class_<Ticket>(module, "Ticket")
      .def("cancel", &Ticket::cancel)
      .def("results",
           [](const Ticket& self) { return array_from([&] { return copy_of(self.results()); }); });
}

void bind_verifier(nb::module_& module) {
  nb::class_<Verifier>(module, "Verifier")
      .def(
          "__init__",
          [](Verifier* made, NotingContext& owner, const Suite& suite, std::size_t cached_keys) {
            const Released released;
            new (made) Verifier(owner.context, suite, cached_keys);
          },
          nb::keep_alive<1, 2>())
      .def("load_keys",
           [](Verifier& self, const std::vector<Bytes>& keys, const std::vector<Bytes>& proofs) {
             return array_from([&] { return self.load_keys(keys, proofs); });
           })
      .def("verify",
           [](Verifier& self, const std::vector<Claim>& claims) {
             return array_from([&] { return self.verify(claims); });
           })
      .def("submit",
           [](Verifier& self, std::vector<Claim> claims, const Completions& completions,
              std::uint64_t number) {
             return self.submit(std::move(claims), completions.noting(number)).value();
           })
      .def("verify_rows", verify_rows<Rows>)
      .def("verify_indexed_rows", verify_rows<Indices>);
}

}  // namespace

void bind_context(nb::module_& module) {
  bind_reports(module);
  bind_tickets(module);
  // A conversion would be a copy, and results written to a copy would be lost.
  nb::class_<NotingContext>(module, "Context")
      .def("__init__", construct, "devices"_a, "engine"_a, "threads"_a, "batch"_a, "check_rate"_a,
           "longest_wait_ns"_a, "fpga_image"_a, "algorithm"_a)
      .def("take_notices", &NotingContext::take_notices)
      .def(
          "prepare",
          [](NotingContext& self, std::string_view curve, std::string_view pairing) {
            return self.context.prepare(curve, pairing);
          },
          WithoutGil())
      .def("pair", pair, "curve"_a, "pairing"_a, "records"_a, "out"_a.noconvert())
      .def("pair_on_card", pair_on_card, "curve"_a, "pairing"_a, "records"_a.noconvert(),
           "out"_a.noconvert())
      .def("pair_products",
           [](NotingContext& self, std::string_view curve, std::string_view pairing,
              const HostBytes& records, std::size_t length) {
             return array_from([&] {
               return self.context.pair_products(curve, pairing, view_of(records), length);
             });
           })
      .def("check",
           [](NotingContext& self, std::string_view curve, const std::vector<Bytes>& inputs) {
             return array_from([&] { return self.context.check(curve, inputs); });
           })
      .def("submit",
           [](NotingContext& self, std::string_view curve, std::string_view pairing,
              const HostBytes& records, const Completions& completions, std::uint64_t number) {
             return self.context
                 .submit(curve, pairing, view_of(records), completions.noting(number))
                 .value();
           })
      .def("submit_check",
           [](NotingContext& self, std::string_view curve, std::vector<Bytes> inputs,
              const Completions& completions, std::uint64_t number) {
             return self.context.submit_check(curve, std::move(inputs), completions.noting(number))
                 .value();
           })
      .def("statistics", [](const NotingContext& self) { return self.context.statistics(); });
  bind_verifier(module);
}

}  // namespace pairbatch::python
