// What has no surface: banded giants, stars and the Milky Way.
#include <algorithm>

#include "assets/painters.hpp"

namespace orrery::client {
namespace {

glm::vec3 band_colour(const Look& look, const Brush& brush, float latitude) {
  if (look.bands.empty()) {
    const float belt = glm::smoothstep(-0.2F, 0.2F, brush.noise({0.3F, 0.7F, latitude}, 5, 2));
    return glm::mix(tint(look.ground), tint(look.patches), belt) *
           (0.7F + 0.3F * std::cos(latitude));
  }
  const float degrees = std::clamp(glm::degrees(latitude), -89.9F, 89.9F);
  const auto north = std::ranges::upper_bound(look.bands, degrees, {}, &Band::latitude);
  const auto south = std::prev(north);
  return glm::mix(tint(south->colour), tint(north->colour),
                  glm::smoothstep(south->latitude, north->latitude, degrees));
}

float bell(float x, float width) { return std::exp(-x * x / (width * width)); }

}  // namespace

Canvas paint_clouds(const Look& look, const Brush& brush) {
  const Wind wind(brush, 14 / std::max(look.unrest, 1.0F), 0.045F * look.unrest, look.marks);
  const std::vector<Oval> storms(look.marks.begin(), look.marks.end());
  const float contrast = 0.06F + 0.2F * std::min(look.unrest, 1 / look.unrest);
  return brush.map([&](const Place& place) {
    const Place source = wind.source_of(place);
    const float streaks = brush.noise(source.direction * glm::vec3(0.1F, 0.1F, 1), 34, 4, 0.7F);
    glm::vec3 colour = band_colour(look, brush, source.latitude);
    for (const Oval& storm : storms) {
      const float reach = storm.reach(place.direction) + 0.3F * streaks;
      colour += 0.1F * bell(reach - 1.15F, 0.2F);
      colour =
          glm::mix(colour, storm.colour * (1 + 0.12F * reach), glm::smoothstep(1.1F, 0.8F, reach));
    }
    return colour * (1 + contrast * streaks);
  });
}

Canvas paint_star(const Look& look, const Brush& brush) {
  return brush.map([&](const Place& place) {
    const glm::vec3 p = place.direction;
    const float granules = std::abs(brush.noise(p, 70, 2)) - 0.15F + 0.35F * brush.noise(p, 14, 3);
    // Spots keep to two belts beside the equator.
    const float active = (brush.noise(p, 3.5F, 1) + 0.62F * brush.noise(-p, 17, 3)) *
                         bell(std::abs(place.latitude) - 0.3F, 0.3F);
    const glm::vec3 colour = glm::mix(tint(look.patches), tint(look.ground), 0.7F + granules);
    return colour * (1 - 0.3F * glm::smoothstep(0.36F, 0.39F, active) -
                     0.45F * glm::smoothstep(0.43F, 0.46F, active));
  });
}

Image paint_milky_way(const Brush& brush) {
  const Oval large_cloud({-79.5F, -32.9F, 3.2F, 2.6F});
  const Oval small_cloud({-57.2F, -44.3F, 1.7F, 1.2F});
  return to_image(brush.map([&](const Place& place) {
    const glm::vec3 p = place.direction;
    const float b = place.latitude;
    const float inward = bell(place.longitude, 1.35F);
    const float clumps = brush.noise(p, 6, 7, 0.72F);
    const float disc = (0.25F + 0.5F * inward) * (bell(b, 0.11F) + 0.35F * bell(b, 0.32F));
    const float bulge = 0.8F * bell(place.longitude, 0.26F) * bell(b, 0.18F);
    const float wisps = brush.noise(-p * glm::vec3(1, 1, 1.8F), 7, 6, 0.68F);
    const float dust = (0.4F + inward) * bell(b - 0.015F + 0.12F * wisps, 0.06F) *
                           std::max(1 + 2.5F * wisps, 0.0F) +
                       3 * bell(b, 0.25F) * std::max(wisps, 0.0F);
    const float clouds = 0.5F * (bell(large_cloud.reach(p), 1) + bell(small_cloud.reach(p), 1));
    const glm::vec3 light = (disc + clouds) * glm::mix(glm::vec3(0.62F, 0.72F, 1),
                                                       glm::vec3(0.92F, 0.86F, 0.86F), inward) +
                            bulge * glm::vec3(1, 0.8F, 0.58F);
    return glm::sqrt(0.6F * light * std::max(1 + clumps, 0.0F) *
                     glm::exp(-dust * glm::vec3(0.9F, 1.1F, 1.3F)));
  }));
}

}  // namespace orrery::client
