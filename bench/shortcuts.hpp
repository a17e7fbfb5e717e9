// The tables of docs/papers.md on the groups: what each shortcut gains.
#pragma once

#include <string>

#include "bench/paper_figures.hpp"

namespace pairbatch {

std::string shortcut_tables(Bench& bench);

}  // namespace pairbatch
