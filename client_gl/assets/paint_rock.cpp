// Solid surfaces: plains, craters, volcanoes and cracks.
#include <algorithm>

#include "assets/painters.hpp"

namespace orrery::client {
namespace {

struct Ground {
  glm::vec3 colour;
  float height;  // In radii.
  float plain;   // Plains are young, and have few craters.
};

// Calls `touch(ground, offset)` within an angle of a place.
template <class Touch>
void around(Grid<Ground>& map, const Brush& brush, const Place& centre, float angle,
            const Touch& touch) {
  const auto cells = [&](float radians) { return static_cast<int>(radians / brush.pixel()); };
  const int row = cells(glm::half_pi<float>() - centre.latitude);
  const int column = cells(centre.longitude + glm::pi<float>());
  const bool polar = std::abs(centre.latitude) + angle > 1.55F;
  const int half =
      polar ? map.width / 2 : cells(std::asin(std::sin(angle) / std::cos(centre.latitude))) + 2;
  for (int y = std::max(row - cells(angle) - 1, 0);
       y < std::min(row + cells(angle) + 2, map.height); ++y) {
    for (int x = column - half; x < column + half; ++x) {
      const int wrapped = (x + map.width) % map.width;
      const glm::vec3 offset = brush.place(wrapped, y).direction - centre.direction;
      if (glm::length(offset) < angle) touch(map.at(wrapped, y), offset);
    }
  }
}

// A bowl with a rim, against the distance from the middle in radii. Large ones have a flat floor
// and a peak.
float crater_profile(float x, float size) {
  const float floor = -glm::mix(1.0F, 0.3F, glm::smoothstep(0.008F, 0.08F, size));
  const float peak = 0.2F * glm::smoothstep(0.015F, 0.03F, size) * glm::smoothstep(0.22F, 0.0F, x);
  if (x < 1) return std::max(1.25F * x * x * x - 1, floor) + peak;
  return 0.25F * std::pow((2 - x), 3.0F);
}

// The number of craters falls with the square of their size, as on the Moon.
void add_craters(Grid<Ground>& map, const Look& look, const Brush& brush) {
  std::mt19937 dice = brush.dice();
  for (float rank = 12; look.unrest > 0 && !brush.stop.stop_requested(); ++rank) {
    const float size = 0.5F / std::sqrt(rank);
    if (size < 1.1F * brush.pixel()) return;
    const Place centre = random_place(dice);
    const float youth = roll(dice);
    const float depth = 0.2F * look.unrest * size * (0.2F + youth * youth);
    around(map, brush, centre, 2 * size, [&](Ground& ground, glm::vec3 offset) {
      const float x = std::min(glm::length(offset) / size *
                                   (1 + 0.2F * brush.noise(centre.direction + offset, 2 / size, 2)),
                               2.0F);
      const float kept = youth > 0.93F ? 1 : 1 - 0.9F * ground.plain;
      const float profile = kept * crater_profile(x, size);
      ground.height += depth * profile;
      ground.colour *=
          1 + std::min(look.unrest, 1.0F) * youth * (profile > 0 ? 0.35F : 0.1F) * profile;
    });
    if (youth < 0.975F || size > 0.06F) continue;
    around(map, brush, centre, 9 * size, [&](Ground& ground, glm::vec3 offset) {
      const float x = glm::length(offset) / size + 1e-3F;
      const float ray =
          glm::smoothstep(0.0F, 0.5F, brush.noise(centre.direction + offset / (x * size), 5, 2));
      const float bright =
          0.5F * glm::smoothstep(2.6F, 0.6F, x) + 0.3F * ray * glm::smoothstep(9.0F, 1.0F, x);
      ground.colour = glm::mix(ground.colour, glm::vec3(0.88F),
                               bright * std::min(look.unrest * look.unrest, 1.0F));
    });
  }
}

void add_volcanoes(Grid<Ground>& map, const Brush& brush) {
  std::mt19937 dice = brush.dice();
  for (float rank = 2; rank < 220; ++rank) {
    const float size = 0.07F / std::sqrt(rank);
    const Place centre = random_place(dice);
    const glm::vec3 fallout = tint(roll(dice) < 0.5F ? 0xc4602c : 0xf2eedc);
    around(map, brush, centre, 6 * size, [&](Ground& ground, glm::vec3 offset) {
      const float x = glm::length(offset) / size;
      const float rough = 1 + 1.4F * brush.noise(centre.direction + offset, 0.8F / size, 3);
      ground.colour =
          glm::mix(ground.colour, fallout, 0.55F * rough * glm::smoothstep(6.0F, 1.5F, x));
      ground.colour =
          glm::mix(ground.colour, tint(0x33261c), glm::smoothstep(1.0F, 0.6F, x * rough));
    });
  }
}

// Arcs of great circles, a little bent.
float cracks_at(glm::vec3 p, std::span<const glm::vec3> poles, const Brush& brush) {
  const glm::vec3 bent = p + 0.04F * glm::vec3(brush.noise(p, 3, 4), brush.noise(-p, 3, 4), 0);
  float sum = 0;
  for (std::size_t i = 0; i + 1 < poles.size(); ++i) {
    const float width = 0.02F / std::sqrt(static_cast<float>(i + 2));
    const float across = std::abs(glm::dot(bent, poles[i])) / (width + brush.pixel() / 2);
    if (across < 1) sum += (1 - across) * glm::smoothstep(0.0F, 0.6F, glm::dot(p, poles[i + 1]));
  }
  return std::min(sum, 1.0F);
}

Image slopes_of(const Grid<Ground>& map, const Brush& brush) {
  Image relief(map.width, map.height);
  for (int y = 0; y < map.height; ++y) {
    const float squeeze = std::max(std::cos(brush.place(0, y).latitude), 0.05F);
    for (int x = 0; x < map.width; ++x) {
      const glm::vec2 rise(
          (map.at((x + 1) % map.width, y).height -
           map.at((x + map.width - 1) % map.width, y).height) /
              squeeze,
          map.at(x, std::max(y - 1, 0)).height - map.at(x, std::min(y + 1, map.height - 1)).height);
      relief.at(x, y) = {128.5F + 127.0F * glm::clamp(rise / (2 * brush.pixel()), -1.0F, 1.0F), 0,
                         255};
    }
  }
  return relief;
}

}  // namespace

Surface paint_rock(const Look& look, const Brush& brush) {
  const std::vector<Oval> ovals(look.marks.begin(), look.marks.end());
  std::vector<glm::vec3> poles;
  for (std::mt19937 dice = brush.dice();
       look.terrain == Terrain::cracked_ice && poles.size() < 120;) {
    poles.push_back(random_place(dice).direction);
  }
  Grid<Ground> map = brush.map([&](const Place& place) {
    const glm::vec3 p = place.direction;
    const float ragged = brush.noise(p, 5, 7, 0.62F);
    const float patch = glm::smoothstep(-0.25F, 0.35F, brush.noise(p, 1.6F, 2) + 0.6F * ragged);
    Ground ground{glm::mix(tint(look.ground), tint(look.patches), patch), 0, 0};
    for (const Oval& oval : ovals) {
      const float cover = glm::smoothstep(1.2F, 0.8F, oval.reach(p) + 0.9F * ragged);
      ground.colour = glm::mix(ground.colour, oval.colour, 0.92F * cover);
      ground.plain = std::max(ground.plain, cover);
    }
    const float hills = brush.noise(-p, 7, 7, 0.52F);
    ground.height = 0.008F * (0.2F + look.unrest) * (1 - 0.8F * ground.plain) * hills;
    ground.colour *= 1 + 0.14F * hills;
    if (!poles.empty()) {
      ground.colour = glm::mix(ground.colour, 0.8F * tint(look.patches) * tint(look.patches),
                               0.6F * cracks_at(p, poles, brush));
    }
    return ground;
  });
  add_craters(map, look, brush);
  if (look.terrain == Terrain::volcanoes) add_volcanoes(map, brush);
  Canvas canvas(map.width, map.height);
  std::ranges::transform(map.cells, canvas.cells.begin(), &Ground::colour);
  return {to_image(canvas), {}, slopes_of(map, brush)};
}

}  // namespace orrery::client
