#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>

#include <bit>

#include "host/python/bindings.hpp"
#include "host/python/completions.hpp"
#include "host/python/noting_context.hpp"

namespace pairbatch::python {

void bind_verifier(nb::module_& module) {
  using Path = std::filesystem::path;
  using Strings = std::vector<Bytes>;
  nb::class_<Verifier>(module, "Verifier")
      .def(
          "__init__",
          [](Verifier* made, NotingContext& owner, const Suite& suite, std::size_t cached_keys) {
            const Released released;
            new (made) Verifier(owner.context, suite, cached_keys);
          },
          nb::keep_alive<1, 2>())
      .def("verify",
           [](Verifier& self, const std::vector<Claim>& claims, bool urgent) {
             return array_from([&] { return self.verify(claims, priority_for(urgent)); });
           })
      .def("submit",
           [](Verifier& self, std::vector<Claim> claims, bool urgent,
              const Completions& completions, std::uint64_t number) {
             return self.submit(std::move(claims), completions.noting(number, urgent)).value();
           })
      .def("verify_arrays",
           [](Verifier& self, const ClaimArrays& claims, bool urgent) {
             return array_from([&] { return self.verify_arrays(claims, priority_for(urgent)); });
           })
      .def(
          "verify_on_card",
          [](Verifier& self, std::string_view device, const ClaimArrays& claims,
             std::uintptr_t verdicts) {
            self.verify_on_card(device, claims, std::bit_cast<void*>(verdicts));
          },
          WithoutGil())
      .def("verify_and_aggregate",
           [](Verifier& self, const std::vector<Claim>& claims, bool urgent) {
             Aggregated found;
             const NumPyBytes verdicts = array_from([&] {
               return (found = self.verify_and_aggregate(claims, priority_for(urgent))).verdicts;
             });
             return std::pair(verdicts, found.signature);
           })
      .def(
          "decode_keys",
          [](Verifier& self, const Strings& keys, bool urgent) {
            return self.decode_keys(keys, priority_for(urgent));
          },
          WithoutGil())
      .def(
          "decode_signatures",
          [](Verifier& self, const Strings& signatures, bool urgent) {
            return self.decode_signatures(signatures, priority_for(urgent));
          },
          WithoutGil())
      .def(
          "aggregate",
          [](Verifier& self, const std::vector<Point>& signatures) {
            return self.aggregate(signatures);
          },
          WithoutGil())
      .def(
          "load_keys",
          [](Verifier& self, const Strings& keys, const Strings& proofs,
             std::optional<std::size_t> expected_index) {
            LoadedKeys loaded;
            const NumPyBytes verdicts =
                array_from([&] { return loaded = self.load_keys(keys, proofs, expected_index); });
            return std::pair(verdicts, loaded.first_index);
          },
          "keys"_a, "proofs"_a, "expected_index"_a.none())
      .def(
          "save_keys", [](const Verifier& self, const Path& path) { self.save_keys(path); },
          WithoutGil())
      .def(
          "open_keys",
          [](Verifier& self, const Path& path, bool may_append) {
            self.open_keys(path, may_append);
          },
          WithoutGil())
      .def("key_count", &Verifier::key_count, WithoutGil());
}

}  // namespace pairbatch::python
