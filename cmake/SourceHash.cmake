# cmake -DOUTPUT=FILE -P SourceHash.cmake SOURCE...: writes source_hash() of host/runtime.
set(hashes "")
foreach(number RANGE 4 ${CMAKE_ARGC})
  if(number LESS CMAKE_ARGC)
    file(SHA256 ${CMAKE_ARGV${number}} hash)
    string(APPEND hashes ${hash})
  endif()
endforeach()
string(SHA256 hash "${hashes}")
file(WRITE ${OUTPUT} "#include <string_view>
namespace pairbatch {
std::string_view source_hash() { return \"${hash}\"; }
}
")
