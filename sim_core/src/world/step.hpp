#pragma once

#include "world/simulation.hpp"

namespace orrery {

// The one step function. Advances to `target`, which lies in the present step or at its end.
void advance(Simulation& sim, const Stamp& target);

// Carries out the commands that are due now.
void run_due_commands(Simulation& sim);

}  // namespace orrery
