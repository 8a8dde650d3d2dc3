#include "view/swarm.hpp"

namespace orrery::client {

// The only work of a frame that is done for every body, so it is one pass over the stage.
std::vector<std::size_t> blend_swarm(Picture& picture, const Moment& moment, double least_pixels) {
  const Roster& roster = moment.roster();
  picture.swarm.resize(roster.featured.size() < roster.size() ? roster.size() : 0);
  const Hermite blend = moment.blend();
  const Motion* from = moment.stage().from.data();
  const Motion* to = moment.stage().to.data();
  const Vec3 eye = picture.eye.focus + picture.eye.offset;
  const double scale = 1 / picture.eye.distance();
  const double radii_away = picture.eye.focal_length() / least_pixels;
  const double near = std::pow(radii_away * roster.largest_swarm_radius, 2);
  std::vector<std::size_t> large;
  glm::vec3* out = picture.swarm.data();
  for (std::size_t i = 0, count = picture.swarm.size(); i < count; ++i) {
    const Vec3 sight = (from[i].position - eye) + blend.shift(from[i], to[i]);
    out[i] = {scale * sight.x, scale * sight.y, scale * sight.z};
    if (dot(sight, sight) < near && norm(sight) < radii_away * roster.radii[i]) large.push_back(i);
  }
  return large;
}

}  // namespace orrery::client
