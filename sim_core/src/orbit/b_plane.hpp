// The b-plane of an encounter.
#pragma once

#include <optional>

#include "orrery/command.hpp"

namespace orrery {

// From the osculating hyperbola of a body about a planet, and the planet's velocity about its star.
// Empty for a bound orbit.
std::optional<BPlane> b_plane_of(const Motion& apart, double mu, const Vec3& planet_velocity);

}  // namespace orrery
