#include "world/collisions.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "orrery/units.hpp"
#include "text/words.hpp"
#include "world/family.hpp"
#include "world/totals.hpp"

namespace orrery {
namespace {

Event contact_event(Event::Kind kind, const Bodies& massive, std::size_t i, const Bodies& others,
                    std::size_t j, double speed) {
  std::string_view words = "{} absorbs {} at {:.6g} km/s";
  if (kind == Event::Kind::bounce) words = "{} bounces off {} at {:.6g} km/s";
  if (kind == Event::Kind::halt) words = "{} hits {} at {:.6g} km/s";
  return {.kind = kind,
          .body = massive.ids()[i],
          .other = others.ids()[j],
          .speed = speed,
          .text = fmt::format(fmt::runtime(words), text::quote(massive.names()[i]),
                              text::quote(others.names()[j]), speed * units::speed_km_s)};
}

// Books a merge from the two arcs alone, where summing the potential over all bodies for each would
// cost more than the tree's whole step. The others' field is taken as linear between the two.
void book_locally(Simulation& sim, const Collision& merge) {
  const auto [d, velocity, acceleration] = merge.second.arc - merge.first.arc;
  const double mass = merge.first.mass + merge.second.mass;
  const double reduced = merge.first.mass * (merge.second.mass / mass);
  const double softening = sim.state.settings.softening;
  const double r2 = dot(d, d) + softening * softening;
  Ledger& ledger = sim.state.ledger;
  ledger.energy -= reduced * dot(velocity, velocity) / 2;
  ledger.angular_momentum = ledger.angular_momentum - reduced * cross(d, velocity);
  if (r2 == 0) return;
  const Vec3 tide = acceleration + sim.gravity.direct().pull(mass, d);
  ledger.energy += reduced * (mass / std::sqrt(r2) + dot(tide, d) / 2);
}

}  // namespace

Event collision_event(const Simulation& sim, const Collision& collision) {
  Event::Kind kind = Event::Kind::merge;
  if (sim.state.settings.collisions == Collisions::bounce) kind = Event::Kind::bounce;
  if (sim.state.settings.collisions == Collisions::halt) kind = Event::Kind::halt;
  const Arc relative = collision.second.arc - collision.first.arc;
  return contact_event(kind, sim.state.massive, collision.first.body, sim.state.massive,
                       collision.second.body,
                       norm(relative.at(collision.when * sim.sweep.span()).velocity));
}

Event impact_event(const State& state, std::size_t massless, const Impact& impact) {
  const BodyId id = state.massless.ids()[massless];
  if (find_craft(state.fleet, id) != nullptr) {
    return {.kind = Event::Kind::crash,
            .body = id,
            .other = state.massive.ids()[impact.target],
            .speed = impact.speed,
            .text = fmt::format("{} crashes into {} at {:.6g} km/s",
                                text::quote(state.massless.names()[massless]),
                                text::quote(state.massive.names()[impact.target]),
                                impact.speed * units::speed_km_s)};
  }
  return contact_event(Event::Kind::merge, state.massive, impact.target, state.massless, massless,
                       impact.speed);
}

void apply_collisions(Simulation& sim) {
  Bodies& bodies = sim.state.massive;
  const bool merging = sim.state.settings.collisions == Collisions::merge;
  // Bodies that overlap from the start have no current accelerations to tell the tide by.
  const bool exact = merging && (!sim.gravity.approximates(bodies) ||
                                 (sim.sweep.span() == 0 && sim.sweep.collisions().size() <= 16));
  book_extra_energy(sim, -1);
  Succession succession(sim.state);
  for (const Collision& collision : sim.sweep.collisions()) {
    sim.state.ledger.energy += collision.energy;
    if (merging) succession.merge(collision.second.body, collision.first.body);
    if (merging && !exact) book_locally(sim, collision);
  }
  if (merging) succession.apply();

  // By index, so that the order of the sums does not depend on how the contacts were found.
  std::vector<std::size_t> changed;
  for (const Tracks::History& history : sim.sweep.tracks().changed()) {
    changed.push_back(history.tracks.front().body);
  }
  std::ranges::sort(changed);
  if (exact) std::ranges::for_each(changed, [&](std::size_t i) { book_out(sim, i); });
  std::vector<std::size_t> gone;
  for (const std::size_t i : changed) {
    if (!sim.sweep.tracks().alive(i)) {
      gone.push_back(i);
      continue;
    }
    const Track track = sim.sweep.tracks().latest(i);
    redirect(bodies, i, track.arc);
    bodies.column(Bodies::radius)[i] = track.radius;
    bodies.column(Bodies::mass)[i] = track.mass;
    if (exact) book_in(sim, i, track.mass);
  }
  bodies.erase(gone);
  book_extra_energy(sim, 1);
}

}  // namespace orrery
