// Joins the integrators to contacts, substeps and watches.
#pragma once

#include "world/simulation.hpp"

namespace orrery {

// Integrates from now to `stop`, which lies in the same step or at its end. A halt or an adaptive
// substep brings the stop nearer. The clock is left to the caller.
void take_span(Simulation& sim, Stamp& stop);

// After a change to the massive bodies or to the method.
void restart_method(Simulation& sim);

}  // namespace orrery
