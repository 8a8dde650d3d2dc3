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

void Simulation::accelerate(double /*elapsed*/, Bodies& massive, Bodies& massless) {
  gravity.accelerate(massive, massless);
}

void Simulation::emit(const Stamp& stamp, Event event) {
  event.stamp = stamp;
  event.time = state.clock.time_at(stamp);
  events.push_back(std::move(event));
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
  failure = fmt::format(
      "the state of {}{} turned non-finite in step {}. Bodies that pass very close need a radius, "
      "softening or a shorter step",
      fmt::join(names, ", "),
      count > most_named ? fmt::format(" and {} more", count - most_named) : "",
      stamp.step + (stamp.fraction > 0 ? 1 : 0));
  throw SimulationError(failure);
}

}  // namespace orrery
