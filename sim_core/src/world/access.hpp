#pragma once

#include "orrery/world.hpp"
#include "state/state.hpp"

namespace orrery {

// Lets the layers above read a world's whole state.
struct WorldAccess {
  static const State& state(const World& world);  // In real coordinates.

  // In the integrator's own coordinates, from which the world goes on.
  static const State& own_state(const World& world);
  static World restore(State state, const Execution& execution);  // Throws InputError.
};

}  // namespace orrery
