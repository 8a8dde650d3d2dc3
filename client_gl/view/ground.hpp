// The geometry of standing on a body.
#pragma once

#include "orrery/sky.hpp"
#include "play/segment.hpp"
#include "view/picture.hpp"

namespace orrery::client {

struct Footing {
  std::size_t body = 0;  // In the roster.
  Vec3 offset;           // From its centre.
  Basis horizon;         // East, north and up.
  Vec3 pole;
};

// The latitude is geodetic: that of the normal to the body's ellipsoid.
Footing footing_of(const Moment& moment, std::size_t body, const Site& site, const Date& date);

// The place on a globe that lies under a ray from the eye. Empty if the ray misses it.
std::optional<Site> site_under(const Globe& globe, const Vec3& ray);

// From the observer to where a body was when its light left: the astrometric place, which goes with
// the catalogue's stars.
Vec3 sight_of(const Moment& moment, const Footing& footing, std::size_t body);

// The moment with every body at that place.
Moment seen_from(const Moment& moment, const Footing& footing);

// Degrees, with aberration and without refraction, as `observe` gives them.
struct Bearing {
  double azimuth = 0;  // From north through east.
  double elevation = 0;
};
Bearing bearing_of(const Moment& moment, const Footing& footing, std::size_t body);

// The share of the light's disc that the featured bodies leave open, from a point near `body`.
double sunlit_share(const Moment& moment, std::size_t body, const Vec3& offset);

}  // namespace orrery::client
