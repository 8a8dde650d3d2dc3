// When the state enters and leaves the coordinates of the Wisdom-Holman mapping.
#pragma once

#include <memory>

#include "integrate/wisdom_holman.hpp"
#include "world/simulation.hpp"

namespace orrery {

inline wh::System system_of(Simulation& sim) {
  return {sim.simd, sim.workers, sim, sim.state.massive, sim.state.massless};
}

// Makes the coordinates those for a step of this length, with every massless body mapped but those
// that are marked as near.
void fit_mapping(Simulation& sim, double length);

// The rest do nothing to a state that is in real coordinates.
void leave_mapping(Simulation& sim);
void unmap_massless(Simulation& sim, std::span<const std::size_t> indices);

// Takes the coordinates again from the view, after a collision or an escape has changed that.
void remap(Simulation& sim);

// A copy whose positions, velocities and accelerations are the real ones. It cannot go on.
std::unique_ptr<const Simulation> synchronised(const Simulation& sim);

}  // namespace orrery
