// Groups, and pairings with a fixed argument.
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/vector.h>

#include "host/python/bindings.hpp"
#include "host/python/noting_context.hpp"

namespace pairbatch::python {
namespace {

// Its bytes, and its statuses.
template <class Compute>
std::pair<NumPyBytes, NumPyBytes> arrays_from(const Compute& compute) {
  Elements found;
  const NumPyBytes bytes = array_from([&] {
    found = compute();
    return std::move(found.bytes);
  });
  return {bytes, array_from([&] { return std::move(found.statuses); })};
}

template <Elements (Group::*function)(Group::View)>
auto unary(Group& self, const HostBytes& first) {
  return arrays_from([&] { return (self.*function)(view_of(first)); });
}

template <Elements (Group::*function)(Group::View, Group::View)>
auto binary(Group& self, const HostBytes& first, const HostBytes& second) {
  return arrays_from([&] { return (self.*function)(view_of(first), view_of(second)); });
}

}  // namespace

void bind_groups(nb::module_& module) {
  nb::class_<GroupInfo>(module, "GroupInfo")
      .def_ro("order", &GroupInfo::order)
      .def_ro("r", &GroupInfo::r)
      .def_ro("generator", &GroupInfo::generator)
      .def_ro("element_bytes", &GroupInfo::element_bytes)
      .def_ro("scalar_bytes", &GroupInfo::scalar_bytes)
      .def_ro("compressed_bytes", &GroupInfo::compressed_bytes);

  nb::class_<Group>(module, "Group")
      .def(
          "__init__",
          [](Group* made, NotingContext& owner, std::string_view curve, std::string_view name) {
            const Released released;
            new (made) Group(owner.context, curve, name);
          },
          nb::keep_alive<1, 2>())
      .def("info", &Group::info)
      .def("add", binary<&Group::add>)
      .def("multiply", binary<&Group::multiply>)
      .def("multiply_secret", binary<&Group::multiply_secret>)
      .def("compress", unary<&Group::compress>)
      .def("decompress", unary<&Group::decompress>)
      .def("sum",
           [](Group& self, const HostBytes& elements, std::size_t length) {
             return arrays_from([&] { return self.sum(view_of(elements), length); });
           })
      .def("msm",
           [](Group& self, const HostBytes& elements, const HostBytes& scalars,
              const std::vector<std::size_t>& lengths, bool urgent) {
             return arrays_from([&] {
               return self.msm(view_of(elements), view_of(scalars), lengths, priority_for(urgent));
             });
           })
      .def("hash", [](Group& self, const std::vector<Bytes>& messages, const Bytes& tag,
                      std::string_view hash) {
        return arrays_from(
            [&] { return self.hash(messages, std::string(tag.begin(), tag.end()), hash); });
      });

  nb::class_<FixedPairing>(module, "FixedPairing")
      .def(
          "__init__",
          [](FixedPairing* made, NotingContext& owner, std::string_view curve,
             std::string_view pairing, std::string_view side, const HostBytes& element) {
            const Released released;
            new (made) FixedPairing(owner.context, curve, pairing, side, view_of(element));
          },
          nb::keep_alive<1, 2>())
      .def("pair", [](FixedPairing& self, const HostBytes& elements) {
        return array_from([&] { return self.pair(view_of(elements)); });
      });
}

}  // namespace pairbatch::python
