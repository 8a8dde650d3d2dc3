// Velocity Verlet as kick, drift, kick: second order, symplectic and reversible, with one force
// evaluation a step. The accelerations at the end of a step are stored for the next.
#pragma once

#include "integrate/force_field.hpp"
#include "orrery/settings.hpp"
#include "state/bodies.hpp"
#include "state/path.hpp"

namespace orrery::verlet {

// Where the coming step will take the bodies. A shortened step ends exactly on this parabola, so
// the path is known before any force is evaluated.
inline Path path(const Bodies& bodies) {
  return {bodies.vectors(Bodies::position), bodies.vectors(Bodies::velocity),
          bodies.vectors(Bodies::acceleration)};
}

// Makes the coming step take body i along another arc.
void redirect(Bodies& bodies, std::size_t i, const Arc& arc);

// Advances by the signed time `span`. Returns whether the state is still finite.
[[nodiscard]] bool advance(Simd simd, Bodies& massive, Bodies& massless, ForceField& field,
                           double span);

}  // namespace orrery::verlet
