#pragma once

#include <vector>

#include "math/basis.hpp"

namespace orrery::client {

struct Star {
  Vec3 direction;
  double magnitude = 0;
};

// Those that the naked eye sees.
std::vector<Star> bright_stars();

// x points to the centre of the Galaxy, and z to its north pole.
Basis galactic_axes();

}  // namespace orrery::client
