#include "observe/accuracy.hpp"

#include <algorithm>
#include <cmath>

#include "forces/light.hpp"
#include "forces/orientation.hpp"
#include "gravity/batch_nearness.hpp"
#include "orbit/osculating.hpp"
#include "state/followers.hpp"
#include "text/words.hpp"

namespace orrery {
namespace {

constexpr std::int64_t steps_between_orbits = 4096;
constexpr std::size_t most_for_encounters = 256;  // Massive bodies.
constexpr double least_deflection = 1e-3;         // Radians.

}  // namespace

struct AccuracyCheck::Pair {
  const Bodies& bodies;
  std::size_t i;
  std::size_t other;  // A massive body.
  Motion apart;
  double mass;
  double reach;  // Where they collide, if they do.
  Vec3 own_pull;
  Vec3 tide;  // The part of their relative acceleration that is due to other bodies.
};

AccuracyCheck::Pair AccuracyCheck::pair_of(const Bodies& bodies, std::size_t i,
                                           std::size_t other) const {
  const auto both = [&](Bodies::Field field) {
    return bodies.column(field)[i] + state_.massive.column(field)[other];
  };
  const Arc apart = path_of(bodies).arc(i) - path_of(state_.massive).arc(other);
  const Vec3 pull = forces_.gravity.direct().pull(both(Bodies::mass), -1 * apart.position);
  return {bodies,
          i,
          other,
          {apart.position, apart.velocity},
          both(Bodies::mass),
          state_.settings.collisions == Collisions::off ? 0 : both(Bodies::radius),
          pull,
          apart.acceleration - pull};
}

Message AccuracyCheck::remedy() const {
  const Settings& settings = state_.settings;
  return say(settings.gravity == Gravity::tree    ? "use the integrator {}, with direct gravity"
             : settings.substeps == Substeps::off ? "use the integrator {}, with substeps"
                                                  : "use the integrator {}",
             safest_method().name);
}

void AccuracyCheck::warn_of_step(BodyId id, const Message& cause) {
  log_.warn(id, say("a step of {} is too long for {}; {}", quantity(to_string(Duration{step_})),
                    cause, remedy()));
}

void AccuracyCheck::warn_if_coarse(const Pair& pair, double rate, const char* what) {
  const BodyId id = pair.bodies.ids()[pair.i];
  const MethodInfo& method = forces_.method();
  if (!(rate * step_ > method.longest_step) || log_.warned.size() >= EventLog::most_warnings)
    return;
  if (find_craft(state_.fleet, id) != nullptr) return;  // It has substeps.
  if (pair.other == state_.massive.heaviest() && !(rate * step_ > method.longest_step_about_star))
    return;
  const Message cause =
      say(what, named(pair.bodies.names()[pair.i]), named(state_.massive.names()[pair.other]));
  warn_of_step(id, cause);
}

// Each group that a fixed step moves.
template <class Visit>
void AccuracyCheck::for_fixed_groups(const Visit& visit) {
  if (forces_.method().controls_error || log_.warned.size() >= EventLog::most_warnings) return;
  visit(state_.massive);
  if (!has_substeps(state_, forces_)) visit(state_.massless);
}

void AccuracyCheck::check_orbit(const Bodies& bodies, std::size_t i) {
  const Bodies& massive = state_.massive;
  const auto parent = massive.index_of(bodies.parents()[i]);
  if (!parent || follower_of(state_, bodies.ids()[i]) != nullptr) return;
  const Pair pair = pair_of(bodies, i, *parent);
  const auto& [r, v] = pair.apart;
  const double energy = dot(v, v) / 2 - pair.mass / norm(r);
  if (!(energy < 0 && norm(pair.tide) < 0.1 * norm(pair.own_pull))) return;
  const double l2 = dot(cross(r, v), cross(r, v));
  const double e = std::sqrt(std::max(1 + 2 * energy * l2 / (pair.mass * pair.mass), 0.0));
  const double q =
      std::max({l2 / (pair.mass * (1 + e)), pair.reach, state_.settings.softening, 1e-6 * norm(r)});
  // A high order feels an eccentric orbit's overtones.
  const double overtones = 1 + forces_.method().eccentricity_weight * std::min(e, 0.2);
  warn_if_coarse(pair, overtones * std::sqrt(2 * (energy + pair.mass / q)) / q,
                 "the orbit of {} about {}");
}

// Along a straight line through the coming steps, as far as the other bodies leave it straight.
void AccuracyCheck::check_encounter(const Pair& pair) {
  const auto& [r, v] = pair.apart;
  // A pericentre of a round orbit about the parent is no encounter. `check_orbit` judges it.
  if (const Osculating orbit(pair.apart, pair.mass);
      pair.bodies.parents()[pair.i] == state_.massive.ids()[pair.other] && orbit.energy < 0 &&
      orbit.pericentre() > orbit.a() / 2 && norm(pair.tide) < 0.01 * norm(pair.own_pull))
    return;
  const double dt = state_.clock.dt;
  const double v2 = dot(v, v);
  double steps = v2 > 0 ? std::clamp<double>(-dot(r, v) / (v2 * dt), 0, steps_between) : 0;
  const double bend = norm(pair.tide) * dt * dt / 2;
  while (steps > 1 && bend * steps * steps > 0.1 * norm(r)) steps -= 1;
  const Vec3 nearest = r + (steps * dt) * v;
  const double b2 = dot(nearest, nearest) + state_.softening2();
  if (b2 <= pair.reach * pair.reach) return;
  if (4 * pair.mass * pair.mass < least_deflection * least_deflection * b2 * v2 * v2) return;
  warn_if_coarse(pair, std::sqrt(squared_rate({nearest, v}, pair.mass, state_.softening2())),
                 "the encounter of {} and {}");
}

// The terms are the first of a series in GM / (r c^2) and v^2 / c^2. Each pair is judged at the
// pericentre that lies ahead of it, since a step may hold the whole pass.
void AccuracyCheck::check_relativity(bool with_star) {
  constexpr double most = 0.01;
  const Bodies& massive = state_.massive;
  if (!includes(state_.settings.forces, Forces::relativity) || massive.empty()) return;
  const std::size_t star = massive.heaviest();
  for (std::size_t j = 0; j < massive.size(); ++j) {
    const double mass = massive.column(Bodies::mass)[j];
    const double surface =
        state_.settings.collisions == Collisions::off ? 0 : massive.column(Bodies::radius)[j];
    const bool compact = bends_space(mass) && 4 * mass * inverse_light2 > most * surface;
    // Beside an ordinary body only speed can matter, which such a body cannot give.
    if (!compact && !(with_star && j == star)) continue;
    for (const Bodies* bodies : {&massive, &state_.massless}) {
      for (std::size_t i = 0; i < bodies->size(); ++i) {
        if (bodies == &massive && (i == j || massive.column(Bodies::mass)[i] > mass)) continue;
        const Pair pair = pair_of(*bodies, i, j);
        const auto& [r, v] = pair.apart;
        const Osculating orbit(pair.apart, pair.mass);
        const bool ahead = (orbit.energy < 0 || dot(r, v) * state_.clock.dt < 0) &&
                           norm(pair.tide) < norm(pair.own_pull);
        const double nearest = ahead ? std::max(orbit.pericentre(), pair.reach) : norm(r);
        const double size =
            2 * (std::max(orbit.energy, 0.0) + pair.mass / nearest) * inverse_light2;
        if (!(size > 2 * most)) continue;
        log_.warn(bodies->ids()[i],
                  say("{} is too fast or too near {} for relativity as Orrery has it, which "
                      "holds below a tenth of the speed of light; no method here gives that orbit",
                      named(bodies->names()[i]), named(massive.names()[j])));
      }
    }
  }
}

void AccuracyCheck::check_added_forces() {
  ForceModel probing(state_, forces_.simd, Workers(1));
  for (const Bodies* bodies : {&state_.massive, &state_.massless}) {
    const double step = std::copysign(step_, state_.clock.dt);
    const auto [length, i] = probing.longest_step(
        *bodies, step, {0.6, 1e-4, bodies == &state_.massless && has_substeps(state_, forces_)});
    if (!(length < step_)) continue;
    warn_of_step(bodies->ids()[i], say("an added force on {}", named(bodies->names()[i])));
  }
}

void AccuracyCheck::check_rotations() {
  static const Forces rotation = parse_choice<Forces>("rotation");
  if (forces_.method().controls_error || !includes(state_.settings.forces, rotation)) return;
  for (const auto& [i, own] : state_.massive.all_parameters()) {
    if (!(field_rate(*own) * step_ > 0.3)) continue;
    warn_of_step(state_.massive.ids()[i],
                 say("the rotation of {}", named(state_.massive.names()[i])));
  }
}

void AccuracyCheck::check_orbits(const Method& method) {
  step_ = method.own_step();
  if (const auto objections = forces_.method().objections) {
    for (const Objection& objection : objections(state_.massive))
      log_.warn(objection.body, say("{}; {}", objection.cause, remedy()));
  }
  check_relativity(true);
  check_rotations();
  for_fixed_groups([&](const Bodies& bodies) {
    for (std::size_t i = 0; i < bodies.size(); ++i) check_orbit(bodies, i);
  });
  if (!forces_.method().controls_error && !state_.settings.added_forces.empty())
    check_added_forces();
}

LaneSet AccuracyCheck::worth_a_look(const Batch& batch, LaneSet due) const {
  const MethodInfo& info = forces_.method();
  LaneSet found = 0;
  for (std::size_t lane = 0; lane < batch.states.size(); ++lane)
    found |= batch.steps[lane] % steps_between_orbits == 0 ? LaneSet{1} << lane : 0;
  if (info.resolves_encounters) return found & due;
  // A pass of the heaviest body must be too quick by its own measure too, or there is no warning.
  const double with_star = std::max(info.longest_step, 0.99 * info.longest_step_about_star);
  return due & (found | with_encounter(batch, {{steps_between, info.longest_step, least_deflection},
                                               state_.massive.heaviest(),
                                               with_star,
                                               !has_substeps(state_, forces_)}));
}

void AccuracyCheck::look_ahead(const Method& method) {
  const MethodInfo& info = forces_.method();
  if (state_.clock.now.step % steps_between_orbits == 0) {
    check_orbits(method);
  } else if (info.controls_error) {
    check_relativity(false);
  }
  if (state_.massive.size() > most_for_encounters || info.resolves_encounters) return;
  step_ = method.own_step();
  const Lookout lookout{steps_between * state_.clock.dt, info.longest_step / state_.clock.dt,
                        least_deflection, state_.softening2()};
  const double* mass = state_.massive.column(Bodies::mass);
  for_fixed_groups([&](const Bodies& bodies) {
    encounters_.clear();
    find_encounters(forces_.simd, state_.massive, bodies, lookout, encounters_);
    std::ranges::sort(encounters_);
    for (auto [i, j] : encounters_) {
      if (&bodies == &state_.massive && mass[i] >= mass[j]) std::swap(i, j);
      check_encounter(pair_of(bodies, i, j));
    }
  });
}

}  // namespace orrery
