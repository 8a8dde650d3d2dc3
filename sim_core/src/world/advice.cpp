#include "world/advice.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "gravity/nearness.hpp"
#include "orrery/units.hpp"
#include "text/words.hpp"

namespace orrery {
namespace {

constexpr std::size_t most_warnings = 5;
constexpr std::int64_t steps_between_orbits = 4096;
constexpr std::size_t most_for_encounters = 256;  // Massive bodies.
constexpr double least_deflection = 1e-3;         // Radians.

// The most that a step may be of a pair's time scale.
double limit_of(const Simulation& sim, bool with_centre) {
  if (sim.state.settings.integrator == Integrator::multistep) return 0.17;
  return sim.state.settings.integrator == Integrator::wh && with_centre ? 0.6 : 0.3;
}

// Rounded down to 1, 2 or 5 times a power of ten, in a unit that suits it.
std::string round_step(double tu) {
  constexpr std::array<std::pair<const char*, double>, 4> units{
      {{"d", units::day_s}, {"h", 3600}, {"min", 60}, {"s", 1}}};
  const double seconds = std::clamp(tu * units::tu_s, 1e-30, 1e30);
  const auto& [name, size] = *std::find_if(
      units.begin(), units.end() - 1, [&](const auto& unit) { return seconds >= unit.second; });
  double power = 1;
  while (power * 10 <= seconds / size) power *= 10;
  while (power > seconds / size) power /= 10;
  const double digit = seconds / size / power;
  return fmt::format("{:g} {}", power * (digit >= 5 ? 5 : digit >= 2 ? 2 : 1), name);
}

struct Pairing {
  const Bodies& bodies;
  std::size_t i;
  std::size_t other;  // A massive body.
  Motion apart;
  double mass;
  double reach;  // Where they collide, if they do.
};

Pairing pairing(const State& state, const Bodies& bodies, std::size_t i, std::size_t other) {
  const auto both = [&](Bodies::Field field) {
    return bodies.column(field)[i] + state.massive.column(field)[other];
  };
  return {bodies,
          i,
          other,
          bodies.motion(i) - state.massive.motion(other),
          both(Bodies::mass),
          state.settings.collisions == Collisions::off ? 0 : both(Bodies::radius)};
}

Vec3 own_pull(const Simulation& sim, const Pairing& pair) {
  return sim.gravity.direct().pull(pair.mass, -1 * pair.apart.position);
}

// The part of a pair's relative acceleration that is due to other bodies.
Vec3 tide(const Simulation& sim, const Pairing& pair) {
  return path_of(pair.bodies).arc(pair.i).acceleration -
         path_of(sim.state.massive).arc(pair.other).acceleration - own_pull(sim, pair);
}

void warn_if_coarse(Simulation& sim, const Pairing& pair, double rate, std::string_view what) {
  const State& state = sim.state;
  if (find_craft(state.fleet, pair.bodies.ids()[pair.i]) != nullptr) return;  // It has substeps.
  const double dt = std::abs(state.clock.dt);
  if (!(rate * dt > limit_of(sim, false)) || sim.warned.size() >= most_warnings) return;
  const double limit = limit_of(sim, pair.other == state.massive.heaviest());
  const BodyId id = pair.bodies.ids()[pair.i];
  if (!(rate * dt > limit) || !sim.warned.insert(id).second) return;
  const bool massless = &pair.bodies == &state.massless && !sim.gravity.uses_tree(state.massive);
  std::string cause = fmt::format(fmt::runtime(what), text::quote(pair.bodies.names()[pair.i]),
                                  text::quote(state.massive.names()[pair.other]));
  if (state.settings.integrator == Integrator::multistep)
    cause = fmt::format("{}, so slower adaptive steps may stand in", cause);
  const char* remedy = massless ? "substeps, a step of {} or the adaptive integrator"
                       : sim.gravity.uses_tree(state.massive)
                           ? "a step of {}"
                           : "a step of {} or the adaptive integrator";
  sim.warnings.push_back(
      fmt::format("a step of {} is too long for {}; use {}", to_string(Duration{dt}), cause,
                  fmt::format(fmt::runtime(remedy), round_step(limit / (2 * rate)))));
}

// Each group that a fixed step moves.
template <class Visit>
void for_fixed_groups(Simulation& sim, const Visit& visit) {
  if (sim.state.settings.integrator == Integrator::adaptive || sim.warned.size() >= most_warnings)
    return;
  visit(sim.state.massive);
  if (!sim.has_substeps()) visit(sim.state.massless);
}

void check_orbit(Simulation& sim, const Bodies& bodies, std::size_t i) {
  const Bodies& massive = sim.state.massive;
  const auto parent = massive.index_of(bodies.parents()[i]);
  if (!parent) return;
  const Pairing pair = pairing(sim.state, bodies, i, *parent);
  const auto& [r, v] = pair.apart;
  const double energy = dot(v, v) / 2 - pair.mass / norm(r);
  if (!(energy < 0 && norm(tide(sim, pair)) < 0.1 * norm(own_pull(sim, pair)))) return;
  const double l2 = dot(cross(r, v), cross(r, v));
  const double e = std::sqrt(std::max(1 + 2 * energy * l2 / (pair.mass * pair.mass), 0.0));
  const double q = std::max(
      {l2 / (pair.mass * (1 + e)), pair.reach, sim.state.settings.softening, 1e-6 * norm(r)});
  // A high order feels an eccentric orbit's overtones.
  const double overtones =
      sim.state.settings.integrator == Integrator::multistep ? 1 + 2.5 * std::min(e, 0.2) : 1;
  warn_if_coarse(sim, pair, overtones * std::sqrt(2 * (energy + pair.mass / q)) / q,
                 "the orbit of {} about {}");
}

// Along a straight line through the coming steps, as far as the other bodies leave it straight.
void check_encounter(Simulation& sim, const Pairing& pair) {
  const auto& [r, v] = pair.apart;
  const double dt = sim.state.clock.dt;
  const double v2 = dot(v, v);
  double steps = v2 > 0 ? std::clamp<double>(-dot(r, v) / (v2 * dt), 0, steps_between_advice) : 0;
  const double bend = norm(tide(sim, pair)) * dt * dt / 2;
  while (steps > 1 && bend * steps * steps > 0.1 * norm(r)) steps -= 1;
  const Vec3 nearest = r + (steps * dt) * v;
  const double b2 = dot(nearest, nearest) + sim.softening2();
  if (b2 <= pair.reach * pair.reach) return;
  if (4 * pair.mass * pair.mass < least_deflection * least_deflection * b2 * v2 * v2) return;
  warn_if_coarse(sim, pair, std::sqrt(squared_rate({nearest, v}, pair.mass, sim.softening2())),
                 "the encounter of {} and {}");
}

void check_centre(Simulation& sim) {
  const Bodies& bodies = sim.state.massive;
  if (sim.state.settings.integrator != Integrator::wh || bodies.size() < 3) return;
  const double* mass = bodies.column(Bodies::mass);
  double total = 0;
  for (std::size_t i = 0; i < bodies.size(); ++i) total += mass[i];
  const std::size_t centre = bodies.heaviest();
  if (mass[centre] > 0.9 * total || !sim.warned.insert(no_body).second) return;
  sim.warnings.push_back(
      fmt::format("wh is made for one ruling mass, but {} has only {:.2g}% of it; use {}",
                  text::quote(bodies.names()[centre]), 100 * mass[centre] / total,
                  sim.gravity.uses_tree(bodies) ? "verlet" : "the adaptive integrator"));
}

}  // namespace

void advise_on_orbits(Simulation& sim) {
  check_centre(sim);
  for_fixed_groups(sim, [&](const Bodies& bodies) {
    for (std::size_t i = 0; i < bodies.size(); ++i) check_orbit(sim, bodies, i);
  });
}

void advise(Simulation& sim) {
  const State& state = sim.state;
  if (state.clock.now.step % steps_between_orbits == 0) advise_on_orbits(sim);
  // The multistep method notices an encounter itself, and hands it to adaptive steps.
  if (state.massive.size() > most_for_encounters ||
      state.settings.integrator == Integrator::multistep)
    return;
  const Lookout lookout{steps_between_advice * state.clock.dt,
                        limit_of(sim, false) / state.clock.dt, least_deflection, sim.softening2()};
  const double* mass = state.massive.column(Bodies::mass);
  for_fixed_groups(sim, [&](const Bodies& bodies) {
    sim.encounters.clear();
    find_encounters(sim.simd, state.massive, bodies, lookout, sim.encounters);
    std::ranges::sort(sim.encounters);
    for (auto [i, j] : sim.encounters) {
      if (&bodies == &state.massive && mass[i] >= mass[j]) std::swap(i, j);
      check_encounter(sim, pairing(state, bodies, i, j));
    }
  });
}

}  // namespace orrery
