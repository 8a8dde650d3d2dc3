// What the client shares with `observe`, so that the two show the same sky.
#pragma once

#include <array>

#include "orrery/sky.hpp"

namespace orrery::sky {

// The axes of Earth's ground, with x to Greenwich and z to the pole of date.
std::array<Vec3, 3> earth_axes(const Date& date);

// Visual. `lit` points from the Sun to the body and `seen` from the observer to it, in au.
std::optional<double> magnitude_of(std::string_view name, const std::optional<Brightness>& given,
                                   const Vec3& lit, const Vec3& seen);

}  // namespace orrery::sky
