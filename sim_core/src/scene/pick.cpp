#include "scene/pick.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <limits>

#include "forces/force_list.hpp"
#include "forces/orientation.hpp"
#include "math/elementary.hpp"
#include "orbit/osculating.hpp"
#include "orrery/internal/methods.hpp"
#include "orrery/internal/setup.hpp"
#include "orrery/units.hpp"
#include "scene/following.hpp"
#include "state/followers.hpp"
#include "step/validate.hpp"

namespace orrery {
namespace {

constexpr double endless = std::numeric_limits<double>::infinity();

using Massive = std::vector<const Body*>;

Massive massive_of(const Scene& scene) {
  Massive all;
  for (const Body& body : scene.bodies) {
    if (body.mass > 0) all.push_back(&body);
  }
  return all;
}

// A run that counts steps means moments by them. Autopilots and scripts act once a step.
bool counts_steps(const Scene& scene) {
  const auto counts = [](const Command& command) {
    const auto* stamp = std::get_if<Stamp>(&command.when);
    const auto* spawn = std::get_if<Spawn>(&command.action);
    return (stamp != nullptr && *stamp != Stamp{}) || (spawn != nullptr && spawn->craft) ||
           std::holds_alternative<Script>(command.action);
  };
  return std::holds_alternative<Steps>(scene.end) || std::holds_alternative<Stamp>(scene.end) ||
         std::ranges::any_of(scene.commands, counts);
}

// Down to a day times a power of two: 8 d, 3 h, 22.5 min.
double rounded(double step) {
  if (!(step > 1e-100 && step < 1e100)) return Settings{}.dt;
  double power = parse_duration("1 d").tu;
  while (power <= step) power *= 2;
  while (power > step) power /= 2;
  return power;
}

// The time in which an orbit of this size turns by a radian.
double radian_of(double a, double mass) { return a * std::sqrt(a / mass); }

// A lone body has no time scale, and what orbits it may not count. Its satellites are taken to lie
// at M^(2/3) au, which is 1 au for the Sun and 31,000 km for Earth, or else at its surface.
double lone_time_scale(const Body& body) {
  return std::max(
      {4 * std::sqrt(body.mass), 16 * radian_of(body.radius, body.mass), Settings{}.dt});
}

// The shortest time scale of any pair. By the mean motion, a comet that starts at its pericentre
// does not count as quick. At the pericentre, one that nearly falls in must not stall all the
// others, and one that collides comes no nearer than its contact.
double quickest_pair(const Massive& bodies, const Settings& settings, bool at_pericentre) {
  const double softening = settings.softening;
  const bool collide = at_pericentre && settings.collisions != Collisions::off;
  double orbit = endless;
  double crossing = endless;
  for (std::size_t j = 0; j < bodies.size(); ++j) {
    for (std::size_t i = 0; i < bodies.size() && !bodies[j]->semi_active; ++i) {
      if (i >= j && !bodies[i]->semi_active) continue;
      const Motion apart = bodies[i]->motion - bodies[j]->motion;
      const double mass = bodies[i]->mass + bodies[j]->mass;
      const double contact = collide ? bodies[i]->radius + bodies[j]->radius : 0;
      const double r =
          std::max(std::sqrt(dot(apart.position, apart.position) + softening * softening), contact);
      const double inverse_a = 2 / r - dot(apart.velocity, apart.velocity) / mass;
      crossing = std::min(crossing, std::min(r / norm(apart.velocity), radian_of(r, mass)));
      if (!(inverse_a > 0)) continue;
      const double a = 1 / inverse_a;
      const double q =
          at_pericentre
              ? std::max({Osculating(apart, mass).pericentre(), a / 100, softening, contact})
              : a;
      orbit = std::min(orbit, radian_of(q, mass));
    }
  }
  // A pair that is barely bound, as on a parabola that has been rounded, is only crossing.
  return orbit < 0x1p24 * crossing && !(at_pericentre && crossing < orbit / 2) ? orbit : crossing;
}

double quantile(std::vector<double> values, double share) {
  const auto place =
      values.begin() + static_cast<std::ptrdiff_t>(share * static_cast<double>(values.size()));
  std::ranges::nth_element(values, place);
  return *place;
}

double median(std::vector<double> values) { return quantile(std::move(values), 0.5); }

// The innermost hundredth may be quicker. A body counts by its distance if it is a moon or unbound,
// and by its orbit's size if it is a comet at its pericentre.
double inner_orbits(const Massive& bodies) {
  const Body* star = *std::ranges::max_element(bodies, {}, &Body::mass);
  std::vector<double> times;
  for (const Body* body : bodies) {
    if (body == star) continue;
    const Motion apart = body->motion - star->motion;
    const Osculating orbit(apart, star->mass + body->mass);
    const double r = norm(apart.position);
    times.push_back(radian_of(orbit.energy < 0 ? std::min(orbit.a(), 100 * r) : r, orbit.mu));
  }
  return quantile(std::move(times), 0.01);
}

// Of a radian's turn at the median distance from the barycentre, about half the mass.
double crossing_time(const Massive& bodies) {
  MassSum all;
  for (const Body* body : bodies) all.add(body->mass, body->motion);
  std::vector<double> distances;
  for (const Body* body : bodies)
    distances.push_back(norm((body->motion - all.barycentre()).position));
  return radian_of(median(std::move(distances)), all.mass / 2);
}

// The error of `adaptive` does not depend on the step. One of five to ten substeps wastes little on
// its last, short substep, and keeps a sample inside it cheap.
double step_for(const MethodInfo& method, const Massive& bodies, const Settings& settings) {
  using Pace = MethodInfo::Pace;
  const double time_scale = bodies.size() == 1                ? lone_time_scale(*bodies[0])
                            : method.pace == Pace::about_star ? inner_orbits(bodies)
                            : method.pace == Pace::crossing
                                ? crossing_time(bodies)
                                : quickest_pair(bodies, settings, method.pace == Pace::pericentre);
  const double step = method.step_share * time_scale;
  // Massless bodies get no substeps there, and need the usual step unless it is far off.
  const double usual = Settings{}.dt;
  return method.follows_parabolas && 4 * step >= usual && step < 1000 * usual ? usual
                                                                              : rounded(step);
}

// A body that follows an ephemeris takes no steps, so only the others and their parents set the
// pace.
double step_among_followers(const MethodInfo& method, const Scene& scene) {
  std::vector<bool> follows(scene.bodies.size());
  for (const Follower& follower : find_followers(scene.settings.ephemeris, scene.bodies))
    follows[follower.id] = true;
  double step = rounded(1.001 * longest_followed_days * units::day_s / units::tu_s);
  for (BodyId id = 0; id < scene.bodies.size(); ++id) {
    const Body& body = scene.bodies[id];
    if (follows[id] || body.mass == 0 || !body.parent) continue;
    step = std::min(
        step, rounded(method.step_share *
                      quickest_pair({&body, &scene.bodies[*body.parent]}, scene.settings, true)));
  }
  return step;
}

// Where no pair of massive bodies sets a time scale, an added force may. With no massive body and
// no such scale, the force is taken to have that of the units.
std::optional<double> forced_step(const Settings& settings, const Massive& bodies) {
  std::optional<double> step;
  for (const Force& force : settings.added_forces) {
    const auto time_scale = kind_of(force).time_scale;
    if (time_scale != nullptr || bodies.empty())
      step =
          rounded(std::max(step.value_or(0), time_scale != nullptr ? time_scale(force) / 16 : 2));
  }
  return step;
}

// What a typical body of a crowd has about it: the medians over some of them.
struct Crowd {
  const Body* ruler = nullptr;  // A body with most of the mass, or the heaviest of the giants.
  Massive giants;               // The stars and planets among small bodies. A cluster has none.
  double spacing = 0;           // To the nearest neighbour.
  double speed = 0;             // Relative to that neighbour, or what a fall inward would give.
  double hill_radius = 0;       // About the ruler.
};

Massive giants_of(const Massive& bodies) {
  constexpr std::size_t most = 256;
  std::vector<double> masses;
  for (const Body* body : bodies) masses.push_back(body->mass);
  const double least = 30 * median(std::move(masses));
  Massive giants;
  std::ranges::copy_if(bodies, std::back_inserter(giants),
                       [&](const Body* body) { return body->mass > least; });
  std::ranges::stable_sort(giants, std::greater{}, &Body::mass);
  giants.resize(std::min(giants.size(), most));
  return giants;
}

// The least pericentre of any two, but for one that nearly falls in.
double closest_pass(const Massive& bodies) {
  double least = endless;
  for (std::size_t j = 0; j < bodies.size(); ++j) {
    for (std::size_t i = 0; i < j; ++i) {
      const Motion apart = bodies[i]->motion - bodies[j]->motion;
      const Osculating orbit(apart, bodies[i]->mass + bodies[j]->mass);
      least = std::min(least, orbit.energy < 0 ? std::max(orbit.pericentre(), orbit.a() / 10)
                                               : norm(apart.position));
    }
  }
  return least;
}

Crowd crowd_of(const Massive& bodies, const Census& census) {
  const std::size_t sampled = std::clamp<std::size_t>((1U << 24) / bodies.size(), 32, 256);
  Crowd crowd;
  if (!census.is_cluster()) crowd.giants = giants_of(bodies);
  const Body* heaviest = *std::ranges::max_element(bodies, {}, &Body::mass);
  if (heaviest->mass > census.total_mass / 2 || (!crowd.giants.empty() && census.stars() < 2))
    crowd.ruler = heaviest;
  std::vector<double> spacings, speeds, hill_radii;
  for (std::size_t k = 0; k < std::min(sampled, bodies.size()); ++k) {
    const Body& body = *bodies[k * bodies.size() / std::min(sampled, bodies.size())];
    if (&body == crowd.ruler) continue;
    double nearest = endless;
    double speed2 = 0;
    double depth = 0;
    for (const Body* other : bodies) {
      const auto [r, v] = other->motion - body.motion;
      const double distance = norm(r);
      if (distance == 0) continue;
      if (other != crowd.ruler) depth += other->mass / distance;
      if (distance >= nearest) continue;
      nearest = distance;
      speed2 = dot(v, v);
    }
    spacings.push_back(nearest);
    speeds.push_back(std::sqrt(std::max(speed2, depth)));
    hill_radii.push_back(norm(body.motion.position - heaviest->motion.position) *
                         math::cbrt(body.mass / (3 * heaviest->mass)));
  }
  crowd.spacing = median(spacings);
  crowd.speed = median(speeds);
  crowd.hill_radius = median(hill_radii);
  return crowd;
}

// A fixed step cannot follow two points that meet. Bodies that collide need no softening, and the
// further forces allow none. In a cluster half the spacing removes close encounters and leaves the
// mean field. In a disk, whose star is softened too, it stays inside the Hill sphere. A softening e
// turns an orbit by 3 pi (e / a)^2 radians each time round, so the giants need one far below
// theirs.
double softening_for(const Scene& scene, const Massive& bodies, const Crowd& crowd) {
  const Settings& settings = scene.settings;
  const auto has_figures = [](const Body* body) {
    return body->parameters &&
           needing_points(forces_for(*body->parameters, true)) != Forces::newton;
  };
  const bool newtonian = settings.forces == Forces::automatic
                             ? std::ranges::none_of(bodies, has_figures)
                             : needing_points(settings.forces) == Forces::newton;
  const bool collide =
      settings.collisions != Collisions::off &&
      std::ranges::all_of(bodies, [](const Body* body) { return body->radius > 0; });
  if (!newtonian || !(crowd.spacing < endless)) return 0;
  if (settings.boundary != Boundary::open)
    return collide || (crowd.ruler != nullptr) ? 0 : crowd.spacing / 2;
  if (crowd.ruler == nullptr) return crowd.spacing / 2;
  return collide ? 0
                 : std::min({crowd.spacing / 2, crowd.hill_radius / 2,
                             closest_pass(crowd.giants) / 1000});
}

// Verlet's step: a quarter of the time in which neighbours cross the softening, and 1/64 of the
// time scale of the quickest pericentre about a parent.
double crowd_step(const Scene& scene, const Massive& bodies, const Crowd& crowd) {
  const double softening = scene.settings.softening;
  double step =
      (crowd.ruler == nullptr && softening > 0 ? softening : crowd.spacing / 2) / (4 * crowd.speed);
  for (const Body* body : bodies) {
    const Body* parent = body->parent ? &scene.bodies.at(*body->parent) : crowd.ruler;
    if (parent == nullptr || parent == body) continue;
    const Osculating orbit(body->motion - parent->motion, parent->mass + body->mass);
    if (!(orbit.energy < 0)) continue;
    // One body that nearly falls in must not stall all the others. It gets a warning.
    const double q = std::max({orbit.pericentre(), orbit.a() / 10, softening});
    step = std::min(step, radian_of(q, orbit.mu) / 64);
  }
  if (crowd.ruler != nullptr && crowd.giants.size() > 1)
    step = std::min(step, quickest_pair(crowd.giants, scene.settings, true) / 64);
  return rounded(step);
}

// In a box, a step must follow the sheet's turning and the fall of two bodies that touch. A body
// should move less than its radius, or than a share of the box, relative to its neighbours.
double box_step(const Settings& settings, const Massive& bodies, const MethodInfo& method) {
  const double side = std::min(settings.box.x, settings.box.y);
  double step = settings.omega > 0 ? 1 / settings.omega : endless;
  double mass = 0;
  std::vector<double> crossings;
  for (const Body* body : bodies) {
    mass += body->mass;
    const auto& [x, v] = body->motion;
    const double speed = norm(v + Vec3{0, 1.5 * settings.omega * x.x, 0});
    const double size =
        std::max(settings.collisions != Collisions::off ? body->radius : 0, settings.softening);
    crossings.push_back(std::min(side, size > 0 ? 16 * size : side) / speed);
    if (size > 0) step = std::min(step, 3 * radian_of(size, body->mass));
  }
  if (!bodies.empty())
    step =
        std::min({step, radian_of(side, mass), median(crossings), 4 * std::ranges::min(crossings)});
  if (!(step < endless)) return method.controls_error ? rounded(1) : Settings{}.dt;
  return rounded(step / (method.controls_error ? 2 : 100));
}

}  // namespace

void use_figures(std::span<const Body> added, Settings& settings) {
  for (const Body& body : added) {
    if (body.parameters)
      settings.forces = settings.forces | forces_for(*body.parameters, body.mass > 0);
  }
}

void adjust(Scene& scene, const SceneOptions& options) {
  if (!options.ephemeris.empty()) scene.settings.ephemeris = options.ephemeris;
  for (const Ephemeris::File& file : options.ephemeris.files) scene.inputs.push_back(file.path);
  if (options.start) scene.start = options.start;
  if (options.adjust) options.adjust(scene.settings);
  align_with_ephemeris(scene);
  if (options.given.dt) scene.picked.dt.reset();
  if (options.given.softening) scene.picked.softening.reset();
  pick_settings(scene);
}

void pick_settings(Scene& scene) {
  Settings& settings = scene.settings;
  Picked& picked = scene.picked;
  // A value that has been overridden is no longer open.
  if (picked.dt != std::abs(settings.dt)) picked.dt.reset();
  if (picked.softening != settings.softening) picked.softening.reset();
  if (!picked.dt && !picked.softening) return;
  const Massive bodies = massive_of(scene);
  if (!bodies.empty()) validate(scene.bodies);
  if (picked.softening) settings.softening = 0;
  const Census census = census_of(scene.bodies);
  const MethodInfo& method = method_for(settings, census);
  // A method that is made for clusters of points never needs one.
  const bool softens = is_left_open(settings.integrator)
                           ? !method.resolves_encounters
                           : picked.softens && method.pace != MethodInfo::Pace::crossing;
  std::optional<Crowd> crowd;
  const bool paces_crowd = method.pace == MethodInfo::Pace::pericentre &&
                           (softens || bodies.size() >= Settings{}.tree_threshold);
  if (bodies.size() > 1 && ((softens && picked.softening) || (paces_crowd && picked.dt)))
    crowd = crowd_of(bodies, census);
  if (picked.softening)
    picked.softening = settings.softening =
        crowd && softens ? softening_for(scene, bodies, *crowd) : 0;
  if (!picked.dt) return;
  const auto forced =
      method.controls_error && bodies.size() < 2 ? forced_step(settings, bodies) : std::nullopt;
  picked.dt = settings.boundary != Boundary::open ? box_step(settings, bodies, method)
              : counts_steps(scene) || (bodies.empty() && !forced) ? Settings{}.dt
              : forced                                             ? *forced
              : !settings.ephemeris.empty() && !method.controls_error
                  ? step_among_followers(method, scene)
              : crowd && paces_crowd ? crowd_step(scene, bodies, *crowd)
                                     : step_for(method, bodies, settings);
  for (const Body* body : bodies) {
    if (body->parameters && !method.controls_error && !counts_steps(scene) &&
        field_rate(*body->parameters) > 0)
      picked.dt = std::min(*picked.dt, rounded(0.1 / field_rate(*body->parameters)));
  }
  settings.dt = std::copysign(*picked.dt, settings.dt);
}

Scene take_bodies(Scene& scene) {
  std::vector<Body> bodies = std::exchange(scene.bodies, {});
  Scene copy = scene;
  copy.bodies = std::move(bodies);
  return copy;
}

void settle(Scene& scene) {
  pick_settings(scene);
  scene.picked = {};
  choose_method(scene.settings, census_of(scene.bodies));
}

}  // namespace orrery
