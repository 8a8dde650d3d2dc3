// Laplace's spheres of influence, which decide what a craft is said to orbit.
#pragma once

#include <optional>

#include "state/bodies.hpp"

namespace orrery {

// Infinite for a body with no parent.
double sphere_radius(const Bodies& massive, std::size_t i);

// The body of the smallest sphere about this point or, outside them all, the one with no parent
// that pulls hardest.
std::optional<BodyId> ruler_at(const Bodies& massive, const Vec3& position);

}  // namespace orrery
