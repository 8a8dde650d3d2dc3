// Velocity Verlet as kick, drift, kick: second order, symplectic and reversible, with one force
// evaluation a step. The accelerations at the end of a step are stored for the next.
#pragma once

#include "integrate/force_field.hpp"
#include "orrery/settings.hpp"
#include "state/bodies.hpp"

namespace orrery::verlet {

// Advances by the signed time `span`. Returns whether the state is still finite.
[[nodiscard]] bool advance(Simd simd, Bodies& massive, Bodies& massless, ForceField& field,
                           double span);

}  // namespace orrery::verlet
