#pragma once

#include "world/simulation.hpp"

namespace orrery {

// Removes the bodies beyond the escape radius, with an event for each, and brings the
// accelerations up to date.
void remove_escaped(Simulation& sim);

}  // namespace orrery
