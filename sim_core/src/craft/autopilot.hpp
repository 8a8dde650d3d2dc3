#pragma once

#include <vector>

#include "craft/predictor.hpp"
#include "state/state.hpp"

namespace orrery {

// One craft's turn, at a whole step: notes what it orbits, chooses among its orders, and lets the
// chosen one work. The events have yet to be stamped.
void steer(State& state, CraftState& craft, const Predictor& predictor, std::vector<Event>& events);

// Drops its burns and its plan. Returns whether the engine was running.
bool stand_down(CraftState& craft);

}  // namespace orrery
