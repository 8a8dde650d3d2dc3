#pragma once

#include "collide/sweep.hpp"
#include "world/simulation.hpp"

namespace orrery {

// The event for two massive bodies' collision, or for a massless one's impact.
Event collision_event(const Simulation& sim, const Collision& collision);
Event impact_event(const State& state, std::size_t massless, const Impact& impact);

// Puts the massive bodies on their last tracks, removes those that were absorbed, and books it all.
void apply_collisions(Simulation& sim);

}  // namespace orrery
