#pragma once

#include "state/bodies.hpp"

namespace orrery {

// What an integrator needs from gravity. The world supplies it.
class ForceField {
 public:
  virtual ~ForceField() = default;

  // Writes the stored accelerations, given the bodies' positions and velocities at `elapsed` tu
  // into the span that is being integrated.
  virtual void accelerate(double elapsed, Bodies& massive, Bodies& massless) = 0;
};

}  // namespace orrery
