#pragma once

#include <regex.h>

#include <array>
#include <string>
#include <vector>

namespace pairbatch {

// The text that a POSIX extended pattern matches, and then that of its first nine groups; or
// nothing. std::regex would do the same, and add seconds to every build.
inline std::vector<std::string> groups_matching(const char* pattern, const std::string& text) {
  regex_t compiled;
  if (regcomp(&compiled, pattern, REG_EXTENDED) != 0) throw std::bad_alloc();
  std::array<regmatch_t, 10> places{};
  const bool matches = regexec(&compiled, text.c_str(), places.size(), places.data(), 0) == 0;
  regfree(&compiled);
  std::vector<std::string> groups(matches ? places.size() : 0);
  for (std::size_t i = 0; i < groups.size(); ++i) {
    if (places.at(i).rm_so >= 0)
      groups[i].assign(text.begin() + places.at(i).rm_so, text.begin() + places.at(i).rm_eo);
  }
  return groups;
}

}  // namespace pairbatch
