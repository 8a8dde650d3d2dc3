// The further figures of an approach or an impact, by the names that all outputs give them.
#pragma once

#include <utility>
#include <vector>

#include "orrery/command.hpp"

namespace orrery {

std::vector<std::pair<const char*, double>> details_of(const Event& event, const Date& epoch);

}  // namespace orrery
