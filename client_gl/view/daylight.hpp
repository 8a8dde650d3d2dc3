// The colours of the sky by day, at twilight and in an eclipse. They are an impression, set by eye.
#pragma once

#include "view/ground.hpp"

namespace orrery::client {

inline constexpr double darkest_limit = 6.2;  // The faintest magnitude that an eye sees at night.

struct Daylight {
  Landscape landscape;
  double open_sun = 1;           // The share of its disc.
  double limit = darkest_limit;  // Of magnitude.
  double extinction = 0;         // Magnitudes, straight up.
};

// `seen` is the moment as it is seen from there.
Daylight daylight_at(const Moment& seen, const Footing& footing);

}  // namespace orrery::client
