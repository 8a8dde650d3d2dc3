// What two massive bodies do when they touch, at the fraction `when` of a span.
#pragma once

#include "collide/tracks.hpp"

namespace orrery {

// Keeps mass, momentum, the centre of mass and volume.
Track merged(const Track& survivor, const Track& gone, double when);

struct Rebound {
  Track first;
  Track second;
  double energy;  // That the bounce adds.
};

// Smooth spheres: an impulse along the line of centres.
Rebound bounced(const Track& first, const Track& second, double when, double span,
                double restitution);

}  // namespace orrery
