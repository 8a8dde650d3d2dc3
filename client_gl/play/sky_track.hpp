// The path of one body across another's sky.
#pragma once

#include "play/segment.hpp"

namespace orrery::client {

struct SkyTrack {
  struct Point {
    double time;          // tu from the epoch
    Vec3 position;        // About the home's centre, where the body was when its light left.
    std::string label{};  // The month or the day that begins here.
  };
  std::vector<Point> points;
  Vec3 yearly_turn;  // For the home's own star, its mean motion as a vector; radians for each tu.
};

// The time that a track reaches either way: half the home's year, or half a moon's month.
double track_reach(const Moment& moment, std::size_t home, std::size_t body);

// Integrates the featured bodies as point masses, with small moons joined to their planets. A moon
// of another planet has that planet's track. Empty if neither body has an orbit.
SkyTrack trace_sky(const Moment& moment, std::size_t home, std::size_t body);

}  // namespace orrery::client
