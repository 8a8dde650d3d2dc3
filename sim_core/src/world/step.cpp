#include "world/step.hpp"

#include "integrate/verlet.hpp"
#include "math/finite.hpp"
#include "world/actions.hpp"
#include "world/escape.hpp"
#include "world/span.hpp"

namespace orrery {
namespace {

// Only a command that changes the massive bodies' motion splits a step.
Stamp next_stop(const State& state, const Stamp& target) {
  const auto& waiting = state.commands.waiting;
  for (auto command = waiting.rbegin(); command != waiting.rend(); ++command) {
    if (command->stamp >= target) break;
    if (splits_step(state, *command)) return command->stamp;
  }
  return target;
}

bool accelerations_are_finite(const Bodies& bodies) {
  for (std::size_t i = 0; i < bodies.size(); ++i) {
    if (!is_finite(bodies.vectors(Bodies::acceleration).get(i))) return false;
  }
  return true;
}

}  // namespace

void advance(Simulation& sim, const Stamp& target) {
  State& state = sim.state;
  while (state.clock.now < target && !state.halted) {
    Stamp stop = next_stop(state, target);
    const double span = prepare_span(sim, stop);
    if (!verlet::advance(sim.simd, state.massive, state.massless, sim, span)) sim.fail(stop);
    state.clock.now = stop;
    if (state.settings.escape_radius > 0 && stop.fraction == 0) remove_escaped(sim);
    if (state.commands.next_stamp() <= stop) run_due_commands(sim);
  }
}

void run_due_commands(Simulation& sim) {
  State& state = sim.state;
  // Overlaps are merged after each command, so that it makes no difference whether commands were
  // queued together or submitted one by one.
  bool massive_changed = false;
  while (state.commands.next_stamp() <= state.clock.now) {
    const Queued command = state.commands.pop();
    const bool massive = splits_step(state, command);
    if (massive) state.halted = false;
    carry_out(sim, command, [&](std::size_t i) { return state.massive.motion(i); });
    merge_overlaps(sim, massive ? Among::all : Among::massless);
    massive_changed = massive_changed || massive;
  }
  if (massive_changed) {
    sim.gravity.accelerate(state.massive, state.massless);
  } else {
    sim.gravity.accelerate_massless(state.massive, state.massless);
  }
  if (!accelerations_are_finite(state.massive) || !accelerations_are_finite(state.massless)) {
    sim.fail(state.clock.now);
  }
}

}  // namespace orrery
