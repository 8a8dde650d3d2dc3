#include "world/escape.hpp"

#include <fmt/core.h>

#include "text/words.hpp"
#include "world/family.hpp"
#include "world/fleet.hpp"
#include "world/methods.hpp"
#include "world/totals.hpp"

namespace orrery {
namespace {

// Past this many, two measurements of the totals cost less than a direct sum for each body.
constexpr std::size_t most_booked_singly = 256;

std::vector<std::size_t> report_escaped(Simulation& sim, const Bodies& bodies) {
  const double radius = sim.state.settings.escape_radius;
  std::vector<std::size_t> escaped;
  for (std::size_t i = 0; i < bodies.size(); ++i) {
    const Vec3 position = bodies.vectors(Bodies::position).get(i);
    if (dot(position, position) <= radius * radius) continue;
    escaped.push_back(i);
    sim.emit(sim.state.clock.now,
             {.kind = Event::Kind::escape,
              .body = bodies.ids()[i],
              .speed = norm(bodies.motion(i).velocity),
              .text = fmt::format("{} escapes", text::quote(bodies.names()[i]))});
  }
  return escaped;
}

}  // namespace

void remove_escaped(Simulation& sim) {
  State& state = sim.state;
  const std::vector<std::size_t> massive = report_escaped(sim, state.massive);
  state.massless.erase(report_escaped(sim, state.massless));
  prune_fleet(state);
  if (massive.empty()) return;

  const bool singly = massive.size() <= most_booked_singly;
  const Totals before = singly ? Totals{} : measure_totals(sim);
  if (singly) book_extra_energy(sim, -1);
  Succession succession(state);
  for (const std::size_t i : massive) {
    succession.remove(i);
    if (singly) book_out(sim, i);
  }
  succession.apply();
  state.massive.erase(massive);
  restart_method(sim);
  sim.gravity.accelerate(state.massive, state.massless);
  if (singly) return book_extra_energy(sim, 1);
  const Totals after = measure_totals(sim);
  Ledger& ledger = state.ledger;
  ledger.energy += after.energy - before.energy;
  ledger.momentum = ledger.momentum + (after.momentum - before.momentum);
  ledger.angular_momentum =
      ledger.angular_momentum + (after.angular_momentum - before.angular_momentum);
}

}  // namespace orrery
