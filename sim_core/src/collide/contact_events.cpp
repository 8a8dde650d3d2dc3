#include "collide/contact_events.hpp"

#include <cmath>

#include "orbit/b_plane.hpp"
#include "orrery/internal/say.hpp"
#include "orrery/units.hpp"

namespace orrery {
namespace {

// A body of another size, or an Earth that stands for the Moon too, has no real ground.
std::optional<Landing> landing_on(const Bodies& massive, std::size_t i, const Motion& apart) {
  const auto is = [&](std::string_view name, double gm_km3_s2, double radius_km) {
    return massive.names()[i] == name &&
           std::abs(massive.column(Bodies::mass)[i] * units::gm_sun_km3_s2 / gm_km3_s2 - 1) <
               0.005 &&
           std::abs(massive.column(Bodies::radius)[i] * units::au_km / radius_km - 1) < 0.05;
  };
  if (is("Earth", units::gm_earth_km3_s2, units::earth_radius_km)) return Landing{apart, false};
  if (is("Moon", 4902.8, 1737.4)) return Landing{apart, true};
  return std::nullopt;
}

// The furthest of a body's ancestors, or no_body.
BodyId star_above(const Bodies& massive, std::size_t i) {
  BodyId star = no_body;
  for (auto parent = massive.index_of(massive.parents()[i]); parent;
       parent = massive.index_of(massive.parents()[*parent]))
    star = massive.ids()[*parent];
  return star;
}

}  // namespace

Event contact_event(Event::Kind kind, const Bodies& bodies, std::size_t i, const Bodies& others,
                    std::size_t j, double speed) {
  const char* words = "{} absorbs {} at {:.6g} km/s";
  if (kind == Event::Kind::bounce) words = "{} bounces off {} at {:.6g} km/s";
  if (kind == Event::Kind::halt) words = "{} hits {} at {:.6g} km/s";
  if (kind == Event::Kind::crash) words = "{} crashes into {} at {:.6g} km/s";
  return {.kind = kind,
          .body = bodies.ids()[i],
          .other = others.ids()[j],
          .speed = speed,
          .message = say(words, named(bodies.names()[i]), named(others.names()[j]),
                         speed * units::speed_km_s)};
}

Event collision_event(const State& state, const Collision& collision, double length) {
  Event::Kind kind = Event::Kind::merge;
  if (collision.outcome == Collisions::bounce) kind = Event::Kind::bounce;
  if (collision.outcome == Collisions::halt) kind = Event::Kind::halt;
  const Arc relative = collision.second.arc - collision.first.arc;
  const Motion apart = relative.at(collision.when * length);
  Event event = contact_event(kind, state.massive, collision.first.body, state.massive,
                              collision.second.body, norm(apart.velocity));
  const double* mass = state.massive.column(Bodies::mass);
  event.landing = mass[collision.first.body] >= mass[collision.second.body]
                      ? landing_on(state.massive, collision.first.body, apart)
                      : landing_on(state.massive, collision.second.body, -1 * apart);
  return event;
}

Event impact_event(const State& state, std::size_t massless, const Impact& impact, double later) {
  const Bodies& massive = state.massive;
  const double speed = norm(impact.apart.velocity);
  Event event = find_craft(state.fleet, state.massless.ids()[massless]) != nullptr
                    ? contact_event(Event::Kind::crash, state.massless, massless, massive,
                                    impact.target, speed)
                    : contact_event(Event::Kind::merge, massive, impact.target, state.massless,
                                    massless, speed);
  event.landing = landing_on(massive, impact.target, impact.apart);
  if (const auto star = massive.index_of(star_above(massive, impact.target))) {
    const Arc orbit = path_of(massive).arc(impact.target) - path_of(massive).arc(*star);
    event.b_plane = b_plane_of(impact.apart, massive.column(Bodies::mass)[impact.target],
                               orbit.at(later).velocity);
  }
  return event;
}

}  // namespace orrery
