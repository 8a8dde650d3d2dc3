#pragma once

#include "orrery/world.hpp"
#include "state/state.hpp"

namespace orrery {

// Lets the layers above read a world's whole state.
struct WorldAccess {
  static const State& state(const World& world);
};

}  // namespace orrery
