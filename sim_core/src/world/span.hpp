#pragma once

#include "world/simulation.hpp"

namespace orrery {

// Readies the state for integration from now to `stop`, which lies in the same step or at its end:
// resolves the contacts on the way, carries out the massless bodies' commands, and emits the
// events. All of that is expressed as new arcs, so the integration itself is one plain step.
// Returns the span's length in tu. A halt moves `stop` to the contact.
double prepare_span(Simulation& sim, Stamp& stop);

enum class Among { all, massless };

// Deals with the bodies that touch now. The stored accelerations are then out of date.
void merge_overlaps(Simulation& sim, Among among);

}  // namespace orrery
