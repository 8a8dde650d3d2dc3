// The stars in the background, and their constellations.
#pragma once

#include <string>
#include <vector>

#include "math/basis.hpp"
#include "orrery/body.hpp"

namespace orrery::client {

struct Star {
  Vec3 direction;
  double magnitude = 0;
  Colour colour;
};

// The direction of a right ascension and declination in the ICRF.
Vec3 from_catalogue(double ra_deg, double dec_deg);

// Those that the naked eye sees, the brightest first.
const std::vector<Star>& bright_stars();

struct Constellations {
  struct Name {
    std::string text;  // In Latin.
    int rank = 1;      // From 1, the best known, to 3.
    Vec3 direction;
  };
  std::vector<std::pair<Vec3, Vec3>> lines;
  std::vector<Name> names;
};
const Constellations& constellations();

// x points to the centre of the Galaxy, and z to its north pole.
Basis galactic_axes();

}  // namespace orrery::client
