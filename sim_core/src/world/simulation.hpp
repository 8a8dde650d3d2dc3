#pragma once

#include <string>
#include <vector>

#include "collide/impacts.hpp"
#include "collide/sweep.hpp"
#include "gravity/solver.hpp"
#include "integrate/force_field.hpp"
#include "math/workers.hpp"
#include "orrery/command.hpp"
#include "state/state.hpp"

namespace orrery {

// The state, joined to the machinery that advances it. The machinery holds only scratch space.
struct Simulation : ForceField {
  Simulation(State initial, Simd instructions, const Workers& threads);

  void accelerate(double elapsed, Bodies& massive, Bodies& massless) override;

  void emit(const Stamp& stamp, Event event);

  // Names the bodies whose state is not finite, and throws SimulationError.
  [[noreturn]] void fail(const Stamp& stamp);

  State state;
  std::vector<Event> events;
  std::string failure;  // Not empty once the state is unusable.

  Simd simd;
  Workers workers;
  GravitySolver gravity;
  Sweep sweep;
  ImpactSearch impacts;
};

}  // namespace orrery
