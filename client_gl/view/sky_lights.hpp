// Stars and bodies as they look from the ground, each as bright as its magnitude.
#pragma once

#include "view/daylight.hpp"

namespace orrery::client {

// Visual. A body that `observe` has no law for reflects three tenths of its light, by Lambert's
// law.
double magnitude_from(const Moment& seen, const Footing& footing, std::size_t body);

// A star of this magnitude under a dark sky. The range of light is squeezed, as on a star chart.
Dot star_dot(const glm::vec3& position, double magnitude, Colour colour);

// A narrow field shows fainter things, as a telescope does.
void draw_stars(Picture& picture, const Daylight& daylight);
void draw_bodies_above(Picture& picture, const Moment& seen, const Footing& footing,
                       const Daylight& daylight, std::optional<std::size_t> selected);

}  // namespace orrery::client
