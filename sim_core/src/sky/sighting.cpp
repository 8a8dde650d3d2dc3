#include "sky/sighting.hpp"

#include <erfa.h>

#include "forces/light.hpp"
#include "orbit/osculating.hpp"
#include "orrery/internal/appearance.hpp"
#include "orrery/internal/helpers.hpp"
#include "sky/geometry.hpp"
#include "world/access.hpp"

namespace orrery {
namespace sky {

Ray ray_of(const Triangle& bodies, const Observer& observer, double time) {
  Ray ray{
      .seen = {}, .lit = {}, .apparent = {}, .observer = bodies.earth.at(time) + observer.motion};
  double delay = bodies.delay;
  for (int round = 0; round < 4; ++round) {  // Each gains a factor of c / v.
    ray.seen = bodies.target.at(time + bodies.delay - delay) - ray.observer;
    delay = norm(ray.seen.position) / light_speed;
  }
  const Vec3 from_sun = ray.observer.position - bodies.sun.at(time).position;
  ray.lit = ray.seen.position + ray.observer.position - bodies.sun.at(time - delay).position;

  const auto plain = [](const Vec3& v) { return std::array{v.x, v.y, v.z}; };
  std::array bent = plain(unit(ray.seen.position));
  if (!bodies.is_sun) {
    eraLd(1, plain(unit(ray.seen.position)).data(), plain(unit(ray.lit)).data(),
          plain(unit(from_sun)).data(), norm(from_sun), 1e-6, bent.data());
  }
  const Vec3 speed = ray.observer.velocity / light_speed;
  std::array<double, 3> shifted{};
  eraAb(bent.data(), plain(speed).data(), norm(from_sun), std::sqrt(1 - dot(speed, speed)),
        shifted.data());
  ray.apparent = {shifted[0], shifted[1], shifted[2]};
  return ray;
}

namespace {

// Integrated back among the point masses, as a parabola would lose a moon in the hours that light
// takes from Neptune.
Arc arc_before(const World& world, BodyId target, double delay) {
  if (delay == 0) return arc_of(world, target);
  const Bodies& massive = WorldAccess::own_state(world).massive;
  std::vector<Body> bodies{{"", world.body(target).mass, 0, world.motion(target)}};
  for (std::size_t i = 0; i < massive.size(); ++i) {
    const BodyId id = massive.ids()[i];
    if (id != target && !massive.is_semi_active(i))
      bodies.push_back({"", massive.column(Bodies::mass)[i], 0, world.motion(id)});
  }
  World past({.dt = -delay, .forces = Forces::newton, .collisions = Collisions::off},
             std::move(bodies), {1, world.execution().simd});
  past.step();
  return arc_of(past, 0);
}

}  // namespace
}  // namespace sky

Sighting observe(const World& world, BodyId body, const std::optional<Site>& site,
                 const std::optional<Brightness>& brightness, const Duration& later) {
  using namespace sky;
  const HomeBodies home(world);
  home.require_visible(body);
  const Body target = world.body(body);
  const double delay =
      norm(target.motion.position - world.motion(home.earth).position) / light_speed - later.tu;
  const Triangle bodies{arc_of(world, home.sun), arc_of(world, home.earth),
                        arc_before(world, body, delay), delay, body == home.sun};
  const EarthFrame frame(world.date() + later);
  const Observer observer = frame.observer_at(site);
  const Ray ray = ray_of(bodies, observer, later.tu);
  const Vec3 sun =
      ray_of({bodies.sun, bodies.earth, bodies.sun, 0, true}, observer, later.tu).apparent;

  const auto angles = [](const Vec3& v) {
    return std::pair{math::atan2_deg(v.y, v.x), latitude_of(v) / degree};
  };
  Sighting seen{world.date() + later};
  std::tie(seen.ra_deg, seen.dec_deg) = angles(ecliptic_to_equatorial(ray.seen.position));
  std::tie(seen.ra_app_deg, seen.dec_app_deg) = angles(frame.equator.inward(ray.apparent));
  if (observer.horizon)
    std::tie(seen.az_deg, seen.el_deg) = angles(observer.horizon->inward(ray.apparent));
  seen.range = norm(ray.seen.position);
  const Vec3 along = ray.seen.position / seen.range;
  // The moment at which the light leaves moves too.
  seen.range_rate = dot(along, ray.seen.velocity) /
                    (1 + dot(along, ray.seen.velocity + ray.observer.velocity) / light_speed);
  if (!bodies.is_sun) {
    seen.elongation_deg = angle_between(ray.apparent, sun) / degree;
    seen.phase_deg = angle_between(ray.lit, ray.seen.position) / degree;
  }
  seen.diameter_arcsec = 2 * 3600 * angular_radius(target.radius, seen.range) / degree;
  seen.magnitude = magnitude_of(target.name, brightness, ray.lit, ray.seen.position);
  return seen;
}

// Saemundsson 1986. Below the horizon it keeps the value that it has at -1 degree.
double refracted_elevation(double el_deg) {
  const double low = std::max(el_deg, -1.0);
  const auto [sin, cos] = math::sin_cos_deg(low + 10.3 / (low + 5.11));
  return el_deg + std::max(1.02 / 60 * cos / sin, 0.0);
}

}  // namespace orrery
