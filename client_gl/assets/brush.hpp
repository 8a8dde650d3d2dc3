// What the painters of maps share. A map is equirectangular, with longitude zero in the middle.
#pragma once

#include <glm/glm.hpp>
#include <glm/gtc/constants.hpp>
#include <random>
#include <stop_token>

#include "assets/image.hpp"
#include "assets/looks.hpp"

namespace orrery::client {

using Canvas = Grid<glm::vec3>;  // In sRGB.

// A place on the unit sphere.
struct Place {
  Place(float east, float north);
  float longitude;  // Radians.
  float latitude;
  glm::vec3 direction;
};

struct Brush {
  // About -0.5 to 0.5. Each octave doubles the frequency; those finer than a pixel are left out.
  [[nodiscard]] float noise(glm::vec3 point, float frequency, int octaves,
                            float gain = 0.55F) const;

  [[nodiscard]] float pixel() const { return glm::two_pi<float>() / static_cast<float>(width); }
  [[nodiscard]] Place place(int x, int y) const;
  [[nodiscard]] std::mt19937 dice() const { return std::mt19937(seed); }

  // A map of `paint(place)`. It stays unfinished if a stop is asked for.
  template <class Paint>
  auto map(const Paint& paint) const {
    Grid<decltype(paint(place(0, 0)))> grid(width, width / 2);
    for (int y = 0; y < grid.height && !stop.stop_requested(); ++y) {
      for (int x = 0; x < width; ++x) grid.at(x, y) = paint(place(x, y));
    }
    return grid;
  }

  int width = 0;
  std::uint32_t seed = 0;
  std::stop_token stop;
};

glm::vec3 tint(Rgb colour);
float roll(std::mt19937& dice);  // From 0 to 1.
Place random_place(std::mt19937& dice);
Image to_image(const Canvas& canvas);

// A mark, ready to be tried against many places.
class Oval {
 public:
  explicit Oval(const Mark& mark);
  [[nodiscard]] float reach(glm::vec3 direction) const;  // 0 in the middle and 1 on the edge.
  glm::vec3 colour;

 private:
  glm::vec3 centre_;
  glm::vec3 east_;  // Both divided by the half sizes.
  glm::vec3 north_;
};

// A swirling wind, along which clouds are drawn out.
class Wind {
 public:
  // `eddies` are the radians that a cloud travels, and each of the `storms` is a vortex.
  Wind(const Brush& brush, float frequency, float eddies, std::span<const Mark> storms);
  [[nodiscard]] Place source_of(const Place& place) const;

 private:
  Grid<glm::vec2> flow_;  // In cells.
};

}  // namespace orrery::client
