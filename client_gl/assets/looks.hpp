// Recipes for the painted surfaces. They are impressions, not measurements.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "orrery/body.hpp"

namespace orrery::client {

inline constexpr double lightest_star = 0.08;  // Solar masses.

using Rgb = std::uint32_t;  // 0xrrggbb in sRGB.

enum class Terrain { star, clouds, rock, volcanoes, cracked_ice, living };

// An oval: a storm, a plain or a continent. Angles are degrees, and longitudes count east.
struct Mark {
  float longitude;
  float latitude;
  float half_width;
  float half_height;
  Rgb colour = 0;
};

struct Band {
  float latitude;
  Rgb colour;
};

struct Air {
  Rgb colour = 0;
  float height = 0;  // Of the top, in radii; exaggerated so that it shows.
  float depth = 0;   // Optical, straight up.
};

struct Look {
  std::string_view name;
  Terrain terrain = Terrain::rock;
  Rgb ground = 0;
  Rgb patches = 0;
  float unrest = 1;  // The depth of craters, or the turbulence of clouds.
  std::span<const Mark> marks{};
  std::span<const Band> bands{};  // From south to north.
  Air air{};
};

Colour glow_at(double kelvin);    // Of a black body, at full brightness.
Colour star_colour(double mass);  // On the main sequence.

double schwarzschild_radius(double mass);

// Whether a body lies within the distance at which light would orbit it.
inline bool is_black_hole(double mass, double radius) {
  return radius > 0 && radius <= 1.5 * schwarzschild_radius(mass);
}
inline bool is_star(double mass, double radius) {
  return mass >= lightest_star && !is_black_hole(mass, radius);
}

// Null for a body that is not in the catalogue.
const Look* known_look(std::string_view name);

// For any body: a star, a giant or a rock, by its mass.
Look look_of(std::string_view name, double mass, Colour colour);

}  // namespace orrery::client
