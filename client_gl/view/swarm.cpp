#include "view/swarm.hpp"

#include "view/blend.hpp"

namespace orrery::client {

// The only work of a frame that is done for every body, so it is one pass over the stage.
std::vector<std::size_t> blend_swarm(Picture& picture, const Moment& moment, double least_pixels) {
  const Roster& roster = moment.roster();
  const Eye& eye = picture.eye;
  picture.swarm.resize(roster.featured.size() < roster.size() ? roster.size() : 0);
  if (picture.swarm.empty()) return {};
  const double radii_away = eye.focal_length() / least_pixels;
  const Blend blend{.from = moment.stage().from.data(),
                    .to = moment.stage().to.data(),
                    .radii = roster.radii.data(),
                    .out = picture.swarm.data(),
                    .chord = moment.blend().chord,
                    .first = moment.blend().first,
                    .second = moment.blend().second,
                    .eye = eye.focus + eye.offset,
                    .scale = 1 / eye.distance(),
                    .reach = radii_away};
  std::vector<std::size_t> large;
  for (std::size_t i = 0; i < roster.size(); ++i) {
    i = blend_until_near(blend, i, roster.size() - 1);
    const Vec3 sight = eye.sight(moment.position(i));
    picture.swarm[i] = eye.narrow(sight);
    if (norm(sight) < radii_away * roster.radii[i]) large.push_back(i);
  }
  return large;
}

}  // namespace orrery::client
