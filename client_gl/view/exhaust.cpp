#include "view/exhaust.hpp"

#include "assets/brush.hpp"

namespace orrery::client {
namespace {

constexpr int particles = 220;
constexpr double length = 64;  // Points.
constexpr double lifetime = 0.6;

// A burn in the orbit's frame turns within a stage.
Vec3 heading_of(const Moment& moment, std::size_t i, const CraftStatus& status) {
  const Manoeuvre& burn = status.burns.front();
  const auto centre = moment.roster().index_of(burn.about);
  if (!centre) return unit(status.thrust);
  const auto [position, velocity] = moment.motion(i) - moment.motion(*centre);
  const Vec3 ahead = unit(velocity);
  const Vec3 normal = unit(cross(position, velocity));
  return unit(Basis{ahead, normal, cross(ahead, normal)}.to_world(burn.delta_v));
}

}  // namespace

void draw_exhaust(Picture& picture, const Moment& moment, double seconds) {
  const Roster& roster = moment.roster();
  const Eye& eye = picture.eye;
  for (const std::size_t i : roster.featured) {
    if (!roster.is_craft(roster.ids[i])) continue;
    const CraftStatus status = moment.stage().world->craft(roster.ids[i]);
    if (status.thrust == Vec3{}) continue;
    const Vec3 sight = eye.sight(moment.position(i));
    const Vec3 heading = heading_of(moment, i, status);
    const double reach = length * eye.viewport.scale / eye.pixels_per_au(sight);
    std::mt19937 dice(roster.ids[i]);
    for (int k = 0; k < particles; ++k) {
      const glm::vec3 way = random_place(dice).direction;
      const double spread = 0.24 * roll(dice);
      const double age = std::fmod(roll(dice) + seconds / lifetime, 1.0);
      const double heat = 1 - age;
      const Colour colour{255, static_cast<std::uint8_t>(120 + 130 * heat),
                          static_cast<std::uint8_t>(50 + 200 * heat * heat * heat)};
      picture.dots.push_back(
          {eye.narrow(sight + (reach * age) * (spread * Vec3{way.x, way.y, way.z} - heading)),
           static_cast<float>((2 + 1.6 * heat) * eye.viewport.scale),
           ink(colour, 0.9 * heat * heat)});
    }
  }
}

}  // namespace orrery::client
