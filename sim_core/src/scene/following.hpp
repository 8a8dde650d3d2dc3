// What a scene needs to follow an ephemeris.
#pragma once

#include "orrery/scene.hpp"

namespace orrery {

// Puts the followers where the ephemeris has them. Every other body moves with its parent, so its
// orbit stays, whatever the scene's origin was. Throws InputError.
void align_with_ephemeris(Scene& scene);

void require_followed(const Scene& scene);  // Refuses a kernel that no body would follow.

}  // namespace orrery
