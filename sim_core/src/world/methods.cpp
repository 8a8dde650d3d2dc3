#include "world/methods.hpp"

#include "gravity/nearness.hpp"
#include "integrate/multistep.hpp"
#include "integrate/verlet.hpp"
#include "world/actions.hpp"
#include "world/adaptive.hpp"
#include "world/fleet.hpp"
#include "world/mapping.hpp"
#include "world/span.hpp"

namespace orrery {
namespace {

// Third differences of the acceleration, against its size. A circular orbit has the first at 37
// steps a turn, where the method becomes unstable. A massless body can afford more care, since its
// substeps hold up no other.
constexpr double massive_roughness = 5e-3;
constexpr double massless_roughness = 1e-4;

// Whether the massive bodies can take this span as one step of the multistep method.
bool multistep_is_ready(Simulation& sim, const Stamp& stop) {
  State& state = sim.state;
  const Stamp now = state.clock.now;
  if (now.fraction != 0) return false;
  const bool under_way = multistep::record(sim.simd, state.massive, now.step, massive_roughness);
  multistep::record(sim.simd, state.massless, now.step, massless_roughness);
  if (stop.fraction != 0) return false;
  for (std::size_t i = 0; i < state.massive.size() && !under_way; ++i) {
    if (!multistep::can_start(state.massive, i)) return false;
  }
  for (std::size_t i = 0; i < state.massive.size() && !under_way; ++i) {
    multistep::start(state.massive, i, now.step, state.clock.dt);
  }
  return true;
}

// Marks the massless bodies that a fixed step would not serve, and those that have a command.
void mark_followers(Simulation& sim, const Span& span) {
  const State& state = sim.state;
  const bool mapping = state.settings.integrator == Integrator::wh && !state.massive.empty();
  const Nearness nearness{
      .span = span.length(),
      .crossing_share = mapping ? 0.25 : 0.05,
      .falling_share = 0.05,
      .touching = state.settings.collisions != Collisions::off,
      .centre = mapping ? std::optional(state.massive.heaviest()) : std::nullopt};
  const auto mark = [&](std::size_t begin, std::size_t end) {
    mark_near(sim.simd, state.massive, state.massless, {begin, end}, nearness, sim.near);
  };
  constexpr std::size_t piece = 4096;
  const std::size_t count = state.massless.size();
  count <= piece ? mark(0, count) : sim.workers.run_pieces(count, piece, mark);
  const auto& waiting = state.commands.waiting;
  for (auto command = waiting.rbegin(); command != waiting.rend() && command->stamp < span.stop();
       ++command) {
    if (const auto i = state.massless.index_of(subject_of(*command).value_or(no_body)))
      sim.near[*i] = 1;
  }
}

void start_massless(Simulation& sim) {
  Bodies& bodies = sim.state.massless;
  for (std::size_t i = 0; i < bodies.size(); ++i) {
    if (sim.near[i] != 0 || !multistep::can_start(bodies, i)) {
      sim.near[i] = 1;
      multistep::interrupt(bodies, i);
    } else {
      multistep::start(bodies, i, sim.state.clock.now.step, sim.state.clock.dt);
    }
  }
}

// Which method takes the span, once its contacts have been searched for.
Integrator choose_method(Simulation& sim, Span& span, Stamp& stop) {
  State& state = sim.state;
  const Integrator wanted = state.settings.integrator;
  if (wanted == Integrator::verlet || wanted == Integrator::wh) {
    span.search();
    return state.massive.empty() ? Integrator::verlet : wanted;
  }
  if (wanted == Integrator::multistep) {
    if (multistep_is_ready(sim, stop)) {
      span.search();
      if (!span.first_contact()) return wanted;
    }
    for (Bodies* bodies : {&state.massive, &state.massless}) {
      for (std::size_t i = 0; i < bodies->size(); ++i) multistep::interrupt(*bodies, i);
    }
  }
  choose_substep(sim, span, stop);
  return Integrator::adaptive;
}

// A whole Verlet step with nothing to look for. Among a few bodies, looking costs a twentieth.
bool only_moves(const State& state, const Stamp& stop) {
  const Settings& settings = state.settings;
  return settings.integrator == Integrator::verlet && settings.collisions == Collisions::off &&
         settings.substeps != Substeps::on && settings.watches.empty() && state.fleet.empty() &&
         state.clock.now.fraction == 0 && stop.fraction == 0 && state.commands.next_stamp() >= stop;
}

bool move_bodies(Simulation& sim, Integrator method, double length) {
  State& state = sim.state;
  switch (method) {
    case Integrator::verlet:
      return verlet::advance(sim.simd, state.massive, state.massless, sim, length);
    case Integrator::multistep:
      return multistep::advance(sim.simd, state.massive, state.massless, sim, state.clock.now.step,
                                length);
    case Integrator::wh:
      return wh::advance(system_of(sim), length);
    default:
      return take_substep(sim, length);
  }
}

}  // namespace

void take_span(Simulation& sim, Stamp& stop) {
  State& state = sim.state;
  if (only_moves(state, stop)) {
    if (!move_bodies(sim, Integrator::verlet, state.clock.dt)) sim.fail(stop);
    return;
  }
  const bool substeps = sim.has_substeps();
  Span span(sim, stop, !substeps);
  const Integrator method = choose_method(sim, span, stop);
  if (span.settle()) restart_method(sim);
  if (span.length() == 0) return;  // A halt at the very start.

  const bool follows = substeps ? !state.massless.empty() || state.commands.next_stamp() < stop
                                : !state.fleet.empty() || sim.followers.has_claims();
  if (follows || method == Integrator::wh) {
    sim.near.assign(state.massless.size(), method == Integrator::adaptive ? 1 : 0);
  }
  if (follows && substeps && method != Integrator::adaptive) mark_followers(sim, span);
  for (const CraftState& craft : state.fleet)
    sim.near[state.massless.index_of(craft.id).value()] = 1;
  if (follows && method == Integrator::multistep) start_massless(sim);
  if (method == Integrator::wh) fit_mapping(sim, span.length());

  const bool watching = !state.settings.watches.empty();
  if (watching) sim.watcher.begin(state);
  if (follows) sim.followers.begin(sim, method == Integrator::adaptive);
  if (!move_bodies(sim, method, span.length())) sim.fail(stop);
  if (follows) sim.followers.finish(sim, span);
  if (watching) sim.watcher.finish(sim, span);
}

void restart_method(Simulation& sim) {
  State& state = sim.state;
  disturb_fleet(state);
  if (state.mapped_step != 0) return remap(sim);
  const std::size_t columns =
      state.settings.integrator == Integrator::multistep ? multistep::memory_columns : 0;
  state.massive.reset_memory(columns);
  state.massless.reset_memory(columns);
}

}  // namespace orrery
