#pragma once

#include "state/bodies.hpp"

namespace orrery {

// What an integrator needs from gravity. The world supplies it.
class ForceField {
 public:
  virtual ~ForceField() = default;

  // Writes the stored accelerations. The velocities still lack `lag` times those accelerations.
  virtual void accelerate(Bodies& massive, Bodies& massless, double lag) = 0;
  virtual void accelerate_massless(const Bodies& massive, Bodies& massless) = 0;

  // Whether a force needs them even when relativity is only a potential.
  [[nodiscard]] virtual bool reads_velocities() const = 0;
};

}  // namespace orrery
