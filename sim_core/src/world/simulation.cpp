#include "world/simulation.hpp"

#include <fmt/format.h>

#include <utility>

#include "math/finite.hpp"
#include "orrery/error.hpp"
#include "text/words.hpp"

namespace orrery {

Simulation::Simulation(State initial, Simd instructions, const Workers& threads)
    : state(std::move(initial)),
      simd(instructions),
      workers(threads),
      gravity(instructions, threads, state.settings),
      sweep(instructions, threads, state.settings),
      impacts(instructions) {}

Simulation::Simulation(const Simulation& other)
    : Simulation(other.state, other.simd, other.workers) {
  events = other.events;
  failure = other.failure;
  warnings = other.warnings;
  warned = other.warned;
  inbox = other.inbox;
  departed = other.departed;
}

void Simulation::accelerate(Bodies& massive, Bodies& massless, double lag) {
  gravity.accelerate(massive, massless, lag);
}

void Simulation::accelerate_massless(const Bodies& massive, Bodies& massless) {
  gravity.accelerate_massless(massive, massless);
}

bool Simulation::reads_velocities() const {
  return includes(state.settings.forces, Forces::nongravitational);
}

void Simulation::accelerate_some(std::span<const std::size_t> indices) {
  if (indices.empty()) return;
  if (indices.size() == state.massless.size()) {
    return gravity.accelerate_massless(state.massive, state.massless);
  }
  few.gather(state.massless, indices);
  gravity.accelerate_massless(state.massive, few);
  for (std::size_t k = 0; k < indices.size(); ++k) {
    state.massless.vectors(Bodies::acceleration)
        .set(indices[k], few.vectors(Bodies::acceleration).get(k));
  }
}

bool Simulation::has_substeps() const {
  const Settings& settings = state.settings;
  const bool wanted = settings.substeps == Substeps::automatic
                          ? settings.integrator != Integrator::verlet
                          : settings.substeps == Substeps::on;
  return wanted && !gravity.uses_tree(state.massive);
}

void Simulation::emit(const Stamp& stamp, Event event) {
  emit(stamp, state.clock.time_at(stamp), std::move(event));
}

void Simulation::emit(const Stamp& stamp, const Duration& time, Event event) {
  event.stamp = stamp;
  event.time = time;
  if ((state.script.handled >> static_cast<int>(event.kind) & 1) != 0) {
    inbox.push_back(event);
    remember_name(event.body);
    remember_name(event.other);
  }
  events.push_back(std::move(event));
}

void Simulation::remember_name(std::optional<BodyId> id) {
  if (const auto slot = state.find(id.value_or(no_body)); slot && state.script.script)
    departed[id.value()] = state.group(*slot).names()[slot->index];
}

void Simulation::fail(const Stamp& stamp) {
  constexpr std::size_t most_named = 6;
  std::vector<std::string> names;
  std::size_t count = 0;
  for (const Bodies* bodies : {&state.massive, &state.massless}) {
    for (std::size_t i = 0; i < bodies->size(); ++i) {
      const bool finite =
          is_finite(bodies->motion(i)) && is_finite(bodies->vectors(Bodies::acceleration).get(i));
      if (!finite && count++ < most_named) names.push_back(text::quote(bodies->names()[i]));
    }
  }
  fail(fmt::format(
      "the state of {}{} turned non-finite in step {}. Bodies that pass very close need a radius, "
      "softening or a shorter step",
      fmt::join(names, ", "),
      count > most_named ? fmt::format(" and {} more", count - most_named) : "",
      stamp.step + (stamp.fraction > 0 ? 1 : 0)));
}

void Simulation::fail(std::string reason) {
  failure = std::move(reason);
  throw SimulationError(failure);
}

}  // namespace orrery
