#include "world/step.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "math/finite.hpp"
#include "world/actions.hpp"
#include "world/advice.hpp"
#include "world/escape.hpp"
#include "world/fleet.hpp"
#include "world/mapping.hpp"
#include "world/methods.hpp"
#include "world/mission.hpp"
#include "world/span.hpp"
#include "world/totals.hpp"

namespace orrery {
namespace {

constexpr int most_replies = 100;  // Of a script to its own commands, at one moment.

bool by_stamp(const Event& a, const Event& b) { return a.stamp < b.stamp; }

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

void run_massive_command(Simulation& sim, const Queued& command) {
  sim.state.halted = false;
  leave_mapping(sim);
  book_extra_energy(sim, -1);
  carry_out(sim, command, [&](std::size_t i) { return sim.state.massive.motion(i); });
  book_extra_energy(sim, 1);
  merge_overlaps(sim, Among::all);
  restart_method(sim);
}

// No other body may notice, not even by a new evaluation of its forces.
void run_massless_command(Simulation& sim, const Queued& command) {
  Bodies& bodies = sim.state.massless;
  const BodyId id = subject_of(command).value_or(no_body);
  if (const auto i = bodies.index_of(id)) unmap_massless(sim, std::array{*i});
  carry_out(sim, command, [&](std::size_t i) { return sim.state.massive.motion(i); });
  merge_overlaps(sim, Among::massless);
  if (const auto i = bodies.index_of(id)) {
    bodies.forget(*i);
    sim.accelerate_some(std::array{*i});
  }
}

void consult_script(Simulation& sim, bool is_new) {
  const State& state = sim.state;
  const std::vector<Timer>& timers = state.script.timers;
  std::vector<Event> events = std::exchange(sim.inbox, {});
  std::ranges::stable_sort(events, by_stamp);
  try {
    if (is_new || !events.empty() || (!timers.empty() && mission::timer_is_due(state, timers[0])))
      mission::deliver(sim, events, is_new);
  } catch (const InputError& error) {
    sim.fail(fmt::format("{} (in step {})", error.what(), state.clock.now.step));
  }
  sim.departed.clear();
}

}  // namespace

void advance(Simulation& sim, const Stamp& target) {
  State& state = sim.state;
  while (state.clock.now < target && !state.halted) {
    if (advice_is_due(state.clock)) advise(sim);
    if (!state.fleet.empty() && state.clock.now.fraction == 0) steer_fleet(sim);
    const auto first_event = std::ssize(sim.events);
    Stamp stop = next_stop(state, target);
    take_span(sim, stop);
    if (std::ssize(sim.events) > first_event + 1) {
      std::stable_sort(sim.events.begin() + first_event, sim.events.end(), by_stamp);
    }
    state.clock.now = stop;
    if (state.settings.escape_radius > 0 && stop.fraction == 0) remove_escaped(sim);
    if (state.script.script && (stop.fraction == 0 || state.halted)) consult_script(sim, false);
    if (state.commands.next_stamp() <= stop) run_due_commands(sim);
  }
}

void run_due_commands(Simulation& sim) {
  State& state = sim.state;
  // The world is settled after each command, so that it makes no difference whether commands were
  // queued together or submitted one by one.
  bool out_of_date = false;
  const auto renew = [&] {
    if (std::exchange(out_of_date, false)) sim.gravity.accelerate(state.massive, state.massless);
  };
  int replies = 0;
  bool listens = state.clock.now.fraction == 0 || state.halted;
  while (state.commands.next_stamp() <= state.clock.now) {
    const Queued command = state.commands.pop();
    const bool splits = splits_step(state, command);
    if (splits) {
      run_massive_command(sim, command);
      out_of_date = true;
    } else {
      renew();
      run_massless_command(sim, command);
    }
    // A script hears of things only where the run itself stops, and not where a copy has stopped.
    listens = listens || splits;
    const auto& waiting = state.commands.waiting;
    const bool has_more =
        !waiting.empty() && waiting.back().scripted && waiting.back().stamp <= state.clock.now;
    if (!state.script.script || !listens || (command.scripted && has_more)) continue;
    replies = command.scripted ? replies + 1 : 0;
    if (replies > most_replies)
      sim.fail(fmt::format("{}: its handlers answer their own commands without end",
                           state.script.script->name));
    consult_script(sim, std::holds_alternative<Script>(command.action));
  }
  renew();
  if (!accelerations_are_finite(state.massive) || !accelerations_are_finite(state.massless)) {
    sim.fail(state.clock.now);
  }
  advise_on_orbits(sim);
}

}  // namespace orrery
