#include "assets/painters.hpp"

namespace orrery::client {

Canvas paint_continents(const Look& look, const Brush& brush) {
  const std::vector<Oval> continents(look.marks.begin(), look.marks.end());
  return brush.map([&](const Place& place) {
    const glm::vec3 p = place.direction;
    float land = 0;
    for (const Oval& oval : continents) land += std::exp(-std::pow(oval.reach(p), 2.0F));
    const float ragged = brush.noise(p, 8, 7, 0.6F);
    land *= 1 + 1.3F * ragged;
    const float zone = std::abs(glm::degrees(place.latitude)) + 22 * brush.noise(-p, 3, 6, 0.65F);
    const float dry = glm::smoothstep(17.0F, 4.0F, std::abs(zone - 25));
    const glm::vec3 soil = glm::mix(tint(look.patches), tint(0xc0a070), dry) * (1 + 0.4F * ragged);
    const glm::vec3 sea =
        glm::mix(tint(look.ground), tint(0x164868), glm::smoothstep(0.25F, 0.42F, land));
    const float ashore = glm::smoothstep(0.39F, 0.41F, land);
    return glm::mix(glm::mix(sea, soil, ashore), tint(0xeef2f5),
                    glm::smoothstep(76.0F, 79.0F, zone + 10 * ashore));
  });
}

// Thick at the equator and in the westerlies, and thin over the deserts between.
void add_weather(Image& day, Brush brush) {
  if (day.width != 2 * day.height) return;
  brush.width = day.width;
  const Wind wind(brush, 3.5F, 0.2F, {});
  const Grid<float> cover = brush.map([&](const Place& place) {
    const glm::vec3 source = wind.source_of(place).direction * glm::vec3(1, 1, 1.8F);
    const float cloud =
        brush.noise(source, 3.2F, 4, 0.6F) + 0.42F * brush.noise(place.direction, 22, 5, 0.72F);
    return 0.92F * glm::smoothstep(0.02F, 0.5F, cloud + 0.09F * std::cos(7 * place.latitude));
  });
  for (std::size_t i = 0; i < day.cells.size(); ++i) {
    day.cells[i] = glm::mix(glm::vec4(day.cells[i]), glm::vec4(248, 250, 252, 255), cover.cells[i]);
  }
}

}  // namespace orrery::client
