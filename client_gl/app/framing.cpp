#include "app/framing.hpp"

#include "assets/figures.hpp"
#include "assets/rings.hpp"

namespace orrery::client {

std::optional<std::size_t> central_body(const Roster& roster) {
  if (roster.featured.empty() || roster.masses[roster.featured[0]] < 0.8 * roster.total_mass)
    return std::nullopt;
  return roster.featured[0];
}

double overview_distance(const Roster& roster) {
  return roster.spread > 0 ? 3.4 * roster.spread : 1;
}

double close_distance(const Moment& moment, std::size_t index) {
  const Roster& roster = moment.roster();
  if (const auto rings = rings_of(roster.names[index]))
    return 2.5 * rings->outer * roster.radii[index];
  if (roster.radii[index] > 0) return 3.9 * roster.radii[index];
  const auto anchor = roster.anchor_of(index);
  return anchor ? norm(moment.position(index) - moment.position(*anchor)) / 2
                : overview_distance(roster) / 4;
}

std::optional<Vec3> lit_side(const Moment& moment, std::size_t index) {
  const Roster& roster = moment.roster();
  if (!roster.light || roster.light == index) return std::nullopt;
  const Vec3 light = unit(moment.position(*roster.light) - moment.position(index));
  Vec3 up{0, 0, 1};
  if (rings_of(roster.names[index])) {
    up = pose_of(roster.names[index], moment.date()).axes.z;
    if (dot(up, light) < 0) up = -1 * up;
  }
  const Vec3 aside = unit(cross(up, light));
  return Basis{cross(aside, up), aside, up}.to_world(toward(42 * degree, 18 * degree));
}

}  // namespace orrery::client
