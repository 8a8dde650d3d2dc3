#include "world/adaptive.hpp"

#include <fmt/core.h>

#include <tuple>

#include "gravity/nearness.hpp"
#include "gravity/node_field.hpp"
#include "math/finite.hpp"
#include "text/words.hpp"

namespace orrery {
namespace {

[[noreturn]] void collapse(Simulation& sim) {
  const Bodies& bodies = sim.state.massive;
  const double* mass = bodies.column(Bodies::mass);
  std::tuple<double, std::size_t, std::size_t> quickest{-1, 0, 0};
  for (std::size_t j = 1; j < bodies.size(); ++j) {
    for (std::size_t i = 0; i < j; ++i) {
      const double rate =
          squared_rate(bodies.motion(i) - bodies.motion(j), mass[i] + mass[j], sim.softening2());
      quickest = std::max(quickest, {rate, i, j});
    }
  }
  const auto [rate, i, j] = quickest;
  sim.fail(collapse_text(sim.state, bodies.names()[i], bodies.names()[j]));
}

}  // namespace

std::string collapse_text(const State& state, const std::string& first, const std::string& second) {
  return fmt::format(
      "the substeps of {} and {} collapsed in step {}. Bodies that pass very close need a radius, "
      "softening or a shorter step",
      text::quote(first), text::quote(second), state.clock.now.step + 1);
}

void choose_substep(Simulation& sim, Span& span, Stamp& stop) {
  const Stamp now = sim.state.clock.now;
  const double rate =
      std::sqrt(greatest_squared_rate(sim.simd, sim.state.massive, sim.softening2()));
  const double longest = radau::share_of_time_scale / (rate * std::abs(sim.state.clock.dt));
  const double goal = stop.step > now.step ? 1 : stop.fraction;
  sim.substeps = now.fraction == 0 ? 1 : sim.substeps + 1;
  for (double end = substep_end(now.fraction, goal, longest);;) {
    if (!(end > now.fraction && longest > 0x1p-50) || sim.substeps > most_substeps) collapse(sim);
    if (end < goal) stop = {now.step, end};
    span.search();
    const auto contact = span.first_contact();
    if (!contact) return;
    const double sooner = now.fraction + short_of(*contact * (end - now.fraction), longest);
    if (!(sooner < end && sooner > now.fraction)) return;
    end = sooner;
  }
}

bool take_radau_step(const NodeField& field, Bodies& bodies, std::vector<NodeBody>& nodes,
                     double length) {
  nodes.resize(bodies.size());
  for (std::size_t i = 0; i < bodies.size(); ++i) {
    NodeBody& body = nodes[i];
    body.start = bodies.motion(i);
    body.residue = bodies.residue(i);
    body.guess = bodies.vectors(Bodies::acceleration).get(i);
    body.mass = bodies.column(Bodies::mass)[i];
    body.traits = nullptr;
  }
  for (const auto& [i, traits] : bodies.specials()) nodes[i].traits = traits.get();
  radau::solve(field.simd, nodes, length, field.reads_velocities(),
               [&] { field.pull_among(nodes); });
  bool finite = true;
  for (std::size_t i = 0; i < bodies.size(); ++i) {
    const radau::End end = radau::end_of(field.simd, nodes[i], length);
    bodies.place(i, end.motion, end.residue);
    finite = finite && is_finite(end.motion);
  }
  return finite;
}

bool take_substep(Simulation& sim, double length) {
  Bodies& bodies = sim.state.massive;
  const NodeField field{sim.simd, sim.softening2(), sim.gravity.corrections(bodies).law()};
  if (!take_radau_step(field, bodies, sim.nodes, length)) return false;
  Bodies none;
  sim.gravity.accelerate(bodies, none);
  return true;
}

}  // namespace orrery
