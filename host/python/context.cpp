// What computes on devices: contexts.

#include <nanobind/stl/optional.h>

#include <bit>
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
using CudaArray = nb::ndarray<nb::ro, nb::c_contig, nb::device::cuda>;

// A coroutine cannot wait for room, and its records are in memory already, so the queue has no
// bound.
void construct(NotingContext* made, const std::vector<std::string>& devices,
               const std::string& engine, std::size_t threads, std::size_t batch, double check_rate,
               std::int64_t longest_wait_ns, const std::string& fpga_image,
               const std::string& algorithm, std::uintptr_t opencl_queue) {
  const Released released;
  new (made) NotingContext({.devices = devices,
                            .engine = engine,
                            .threads = threads,
                            .batch = batch,
                            .check_rate = check_rate,
                            .longest_wait = std::chrono::nanoseconds(longest_wait_ns),
                            .most_queued = std::numeric_limits<std::size_t>::max() / 2,
                            .fpga_image = fpga_image,
                            .algorithm = algorithm,
                            .opencl_queue = std::bit_cast<void*>(opencl_queue)});
}

void pair(NotingContext& self, std::string_view curve, std::string_view pairing,
          const HostBytes& records, const Array<std::uint8_t, nb::device::cpu>& results) {
  const Released released;
  self.context.pair(curve, pairing, view_of(records), {results.data(), results.size()});
}

void pair_on_card(NotingContext& self, std::string_view curve, std::string_view pairing,
                  std::string_view device, std::uintptr_t records, std::uintptr_t results,
                  std::size_t count) {
  self.context.pair_on_card(curve, pairing, device, std::bit_cast<const void*>(records),
                            std::bit_cast<void*>(results), count);
}

// The package has checked the shapes, and keeps the memory alive.
void bind_arrays(nb::module_& module) {
  nb::class_<ClaimArrays>(module, "ClaimArrays")
      .def(
          "__init__",
          [](ClaimArrays* made, std::size_t count, std::uintptr_t keys,
             std::optional<std::size_t> key_bytes, std::uintptr_t messages,
             std::size_t message_bytes, std::uintptr_t signatures, std::size_t signature_bytes) {
            new (made) ClaimArrays{.count = count,
                                   .key_bytes = key_bytes.value_or(0),
                                   .messages = std::bit_cast<const void*>(messages),
                                   .message_bytes = message_bytes,
                                   .signatures = std::bit_cast<const void*>(signatures),
                                   .signature_bytes = signature_bytes};
            (key_bytes ? made->keys : made->key_indices) = std::bit_cast<const void*>(keys);
          },
          "count"_a, "keys"_a, "key_bytes"_a.none(), "messages"_a, "message_bytes"_a,
          "signatures"_a, "signature_bytes"_a);

  struct Unpacked {
    CudaArray array;
  };
  nb::class_<Unpacked>(module, "CudaArray", "What a DLPack capsule holds, which it keeps alive.")
      .def(
          "__init__", [](Unpacked* made, const CudaArray& array) { new (made) Unpacked{array}; },
          "capsule"_a.noconvert())
      .def_prop_ro("card", [](const Unpacked& self) { return self.array.device_id(); })
      .def_prop_ro(
          "address",
          [](const Unpacked& self) { return std::bit_cast<std::uintptr_t>(self.array.data()); })
      .def_prop_ro("shape",
                   [](const Unpacked& self) {
                     return std::vector(self.array.shape_ptr(),
                                        self.array.shape_ptr() + self.array.ndim());
                   })
      .def_prop_ro(
          "holds_bytes",
          [](const Unpacked& self) { return self.array.dtype() == nb::dtype<std::uint8_t>(); })
      .def_prop_ro("holds_indices", [](const Unpacked& self) {
        return self.array.dtype() == nb::dtype<std::uint64_t>() ||
               self.array.dtype() == nb::dtype<std::int64_t>();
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

}  // namespace

void bind_context(nb::module_& module) {
  bind_reports(module);
  bind_tickets(module);
  bind_arrays(module);
  // A conversion would be a copy, and results written to a copy would be lost.
  nb::class_<NotingContext>(module, "Context")
      .def("__init__", construct, "devices"_a, "engine"_a, "threads"_a, "batch"_a, "check_rate"_a,
           "longest_wait_ns"_a, "fpga_image"_a, "algorithm"_a, "opencl_queue"_a)
      .def("take_notices", &NotingContext::take_notices)
      .def(
          "prepare",
          [](NotingContext& self, std::string_view curve, std::string_view pairing) {
            return self.context.prepare(curve, pairing);
          },
          WithoutGil())
      .def("pair", pair, "curve"_a, "pairing"_a, "records"_a, "out"_a.noconvert())
      .def("pair_on_card", pair_on_card, WithoutGil())
      .def("pair_products",
           [](NotingContext& self, std::string_view curve, std::string_view pairing,
              const HostBytes& records, std::size_t length) {
             return array_from([&] {
               return self.context.pair_products(curve, pairing, view_of(records), length);
             });
           })
      .def("check",
           [](NotingContext& self, std::string_view curve, const std::vector<Bytes>& inputs,
              bool urgent) {
             return array_from(
                 [&] { return self.context.check(curve, inputs, priority_for(urgent)); });
           })
      .def("submit",
           [](NotingContext& self, std::string_view curve, std::string_view pairing,
              const HostBytes& records, const Completions& completions, std::uint64_t number) {
             return self.context
                 .submit(curve, pairing, view_of(records), completions.noting(number))
                 .value();
           })
      .def("submit_check",
           [](NotingContext& self, std::string_view curve, std::vector<Bytes> inputs, bool urgent,
              const Completions& completions, std::uint64_t number) {
             return self.context
                 .submit_check(curve, std::move(inputs), completions.noting(number, urgent))
                 .value();
           })
      .def("statistics", [](const NotingContext& self) { return self.context.statistics(); });
}

}  // namespace pairbatch::python
