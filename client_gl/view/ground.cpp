#include "view/ground.hpp"

#include "orrery/units.hpp"
#include "play/conic_jump.hpp"

namespace orrery::client {
namespace {

constexpr double light_speed = units::light_km_s / units::speed_km_s;

Vec3 times(const Vec3& a, const Vec3& b) { return {a.x * b.x, a.y * b.y, a.z * b.z}; }
Vec3 over(const Vec3& a, const Vec3& b) { return {a.x / b.x, a.y / b.y, a.z / b.z}; }

// How far a body has come in this time. Along conics, since Io turns 6 degrees while its light is
// on the way.
Vec3 way_in(const Moment& moment, std::size_t i, double time) {
  const Roster& roster = moment.roster();
  const auto anchor = roster.anchor_of(i);
  if (!anchor) return time * moment.motion(i).velocity;
  const Motion now = moment.motion(i) - moment.motion(*anchor);
  const Motion then = coast(now, roster.masses[*anchor] + roster.masses[i], -time);
  return now.position - then.position + way_in(moment, *anchor, time);
}

// The share of a unit disc that one of radius r hides, with their centres d apart.
double overlap(double r, double d) {
  if (d >= 1 + r) return 0;
  if (d <= std::abs(1 - r)) return std::min(r * r, 1.0);
  const double x = ((d - r) * (d + r) + 1) / (2 * d);  // Of the common chord.
  const double y = std::sqrt(std::max(1 - x * x, 0.0));
  return std::clamp((std::atan2(y, x) + r * r * std::atan2(y, d - x) - d * y) / std::numbers::pi,
                    0.0, 1.0);
}

}  // namespace

Footing footing_of(const Moment& moment, std::size_t body, const Site& site, const Date& date) {
  const auto [axes, shape] = pose_of(moment.roster().names[body], date);
  const Vec3 up = toward(site.lon_deg * degree, site.lat_deg * degree);
  const Vec3 east = toward(site.lon_deg * degree + turn / 4, 0);
  const Vec3 place = moment.roster().radii[body] * times(shape, unit(times(shape, up))) +
                     site.height_m / (1000 * units::au_km) * up;
  return {body,
          axes.to_world(place),
          {axes.to_world(east), axes.to_world(cross(up, east)), axes.to_world(up)},
          axes.z};
}

std::optional<Site> site_under(const Globe& globe, const Vec3& ray) {
  const auto& [axes, shape] = globe.pose;
  // In the space where the globe is the unit sphere.
  const Vec3 centre = over(axes.to_local(globe.drawn.centre), shape) / globe.drawn.radius;
  const Vec3 way = unit(over(axes.to_local(ray), shape));
  const Vec3 nearest = dot(centre, way) * way - centre;
  if (dot(centre, way) < 0 || norm(nearest) > 1) return std::nullopt;
  const Vec3 up = unit(over(nearest - std::sqrt(1 - dot(nearest, nearest)) * way, shape));
  return Site{std::asin(up.z) / degree, std::atan2(up.y, up.x) / degree};
}

Vec3 sight_of(const Moment& moment, const Footing& footing, std::size_t body) {
  const Vec3 now = (moment.position(body) - moment.position(footing.body)) - footing.offset;
  const Vec3 rough = now - norm(now) / light_speed * moment.motion(body).velocity;
  return now - way_in(moment, body, norm(rough) / light_speed);
}

Moment seen_from(const Moment& moment, const Footing& footing) {
  const Segment& own = moment.segment();
  const Vec3 observer = moment.position(footing.body) + footing.offset;
  auto seen = std::make_shared<Segment>();
  seen->step = own.step;
  seen->world = own.world;
  seen->from_fraction = seen->to_fraction = own.from_fraction;
  seen->dt = own.dt;
  for (std::size_t i = 0; i < own.from.size(); ++i) {
    const auto [position, velocity] = moment.motion(i);
    seen->from.push_back({position - norm(position - observer) / light_speed * velocity, velocity});
  }
  for (const std::size_t i : moment.roster().featured)
    seen->from[i].position = observer + sight_of(moment, footing, i);
  seen->from[footing.body] = moment.motion(footing.body);
  seen->to = seen->from;
  return {std::move(seen), moment.stamp().fraction, moment.shared_roster()};
}

Bearing bearing_of(const Moment& moment, const Footing& footing, std::size_t body) {
  const Vec3 local = footing.horizon.to_local(unit(sight_of(moment, footing, body)) +
                                              moment.motion(footing.body).velocity / light_speed);
  return {std::fmod(std::atan2(local.x, local.y) / degree + 360, 360),
          std::asin(unit(local).z) / degree};
}

double sunlit_share(const Moment& moment, std::size_t body, const Vec3& offset) {
  const Roster& roster = moment.roster();
  if (!roster.light || roster.light == body) return 1;
  const auto sight = [&](std::size_t i) {
    return moment.position(i) - moment.position(body) - offset;
  };
  const auto size = [&](std::size_t i) {
    return std::asin(std::min(roster.radii[i] / norm(sight(i)), 1.0));
  };
  const Vec3 sun = sight(*roster.light);
  const double disc = std::max(size(*roster.light), 1e-9);
  double share = 1;
  for (const std::size_t i : roster.featured) {
    if (i == body || i == roster.light || norm(sight(i)) > norm(sun)) continue;
    const double apart = std::atan2(norm(cross(sun, sight(i))), dot(sun, sight(i)));
    share *= 1 - overlap(size(i) / disc, apart / disc);
  }
  return share;
}

}  // namespace orrery::client
