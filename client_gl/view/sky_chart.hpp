// Lines and names on the celestial sphere.
#pragma once

#include "play/sky_track.hpp"
#include "view/ground.hpp"

namespace orrery::client {

void draw_constellations(Picture& picture);
void draw_compass(Picture& picture, const Basis& horizon);
void draw_horizon_grid(Picture& picture, const Basis& horizon);

// Right ascension and declination about this pole, and the ecliptic.
void draw_equator_grid(Picture& picture, const Vec3& pole);

// Among the stars. The Sun's, above a horizon, is its analemma: its place at this time of each day.
void draw_track(Picture& picture, const SkyTrack& track, const Footing& footing, double time);

std::string compass_text(double azimuth_deg);  // Such as "south-west".

}  // namespace orrery::client
