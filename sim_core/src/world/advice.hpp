// Warnings that a fixed step is too long. They only look, and are no part of the state.
#pragma once

#include "world/simulation.hpp"

namespace orrery {

inline constexpr std::int64_t steps_between_advice = 16;

inline bool advice_is_due(const Clock& clock) {
  return clock.now.fraction == 0 && clock.now.step % steps_between_advice == 0;
}

// Looks for encounters in the coming steps, and now and then at the orbits.
void advise(Simulation& sim);

void advise_on_orbits(Simulation& sim);

}  // namespace orrery
