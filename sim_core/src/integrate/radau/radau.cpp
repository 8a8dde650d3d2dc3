#include "integrate/radau/radau.hpp"

#include <tuple>

#include "forces/box_term.hpp"
#include "forces/varied_forces.hpp"
#include "gravity/nearness.hpp"
#include "math/finite.hpp"
#include "text/words.hpp"

namespace orrery {
namespace {

[[noreturn]] void collapse(const State& state) {
  const Bodies& bodies = state.massive;
  const double* mass = bodies.column(Bodies::mass);
  std::tuple<double, std::size_t, std::size_t> quickest{-1, 0, 0};
  for (std::size_t j = 0; j < bodies.size(); ++j) {
    for (std::size_t i = 0; i < bodies.partners_end(j); ++i) {
      if (!bodies.is_partner(i, j)) continue;
      const double rate =
          squared_rate(bodies.motion(i) - bodies.motion(j), mass[i] + mass[j], state.softening2());
      quickest = std::max(quickest, {rate, i, j});
    }
  }
  const auto [rate, i, j] = quickest;
  fail_collapsed(state, named(bodies.names()[i]), named(bodies.names()[j]));
}

}  // namespace

void fail_diverged(const State& state, const std::string& name) {
  throw SimulationError(say(
      "the forces on {} change too quickly for the Gauss-Radau iteration to converge in step {}. "
      "Relativity fails near GM/c^2 of a body, and its figure inside its radius; give it a radius",
      named(name), state.clock.now.step + 1));
}

void fail_collapsed(const State& state, Message first, Message second) {
  throw SimulationError(say(
      "the substeps of {} and {} collapsed in step {}. Points that meet need a radius or softening",
      std::move(first), std::move(second), state.clock.now.step + 1));
}

void fail_unfollowed(const State& state, const std::string& name) {
  throw SimulationError(
      say("an added force on {} changes too quickly to be followed in step {}. It may be singular "
          "there, or flip back and forth at a jump",
          named(name), state.clock.now.step + 1));
}

RadauOutcome take_radau_step(const NodeForces& forces, Bodies& bodies, std::vector<NodeBody>& nodes,
                             NodeTimes times, const radau::Iteration& iteration) {
  nodes.resize(bodies.size());
  for (std::size_t i = 0; i < bodies.size(); ++i) {
    NodeBody& body = nodes[i];
    body.start = bodies.motion(i);
    body.residue = bodies.residue(i);
    body.mass = bodies.column(Bodies::mass)[i];
    body.semi_active = bodies.is_semi_active(i);
    body.parameters = nullptr;
  }
  for (const Bodies::ParametersAt& own : bodies.all_parameters())
    describe_alone(nodes[own.index], bodies, own);
  // The spins are iterated along with the motions.
  std::span<NodeSpin> spins;
  for (const ForceTerm* term : forces.terms) spins = spins.empty() ? term->spins() : spins;
  const auto pull = [&] {
    forces.pull_among(nodes, times);
    for (auto& [spin, rate, index] : spins) {
      for (std::size_t k = 1; k < block; ++k)
        spin.columns().set(k, spin.at(0) + radau::integral_of(rate, k, times.length));
    }
  };
  const auto solve = [&](const radau::Iteration& how) {
    for (std::size_t i = 0; i < bodies.size(); ++i)
      nodes[i].guess = bodies.vectors(Bodies::acceleration).get(i);
    return radau::solve(forces.simd, nodes, times.length, forces.reads_velocities(nodes), pull,
                        how);
  };
  // Spins are not predicted, and need all the rounds. A jump in a force spoils a prediction.
  const bool settled = (iteration.last_length && spins.empty() && solve(iteration)) || solve({});
  for (auto& [spin, rate, index] : spins) {
    Bodies::Evolving now = bodies.evolving(index);
    now.spin = spin.at(0) + radau::integral_of(rate, block, times.length);
    bodies.set_evolving(index, now);
  }
  RadauOutcome outcome;
  for (std::size_t i = 0; i < bodies.size(); ++i) {
    const radau::End end = radau::end_of(forces.simd, nodes[i], times.length);
    bodies.place(i, end.motion, end.residue);
    outcome.finite = outcome.finite && is_finite(end.motion);
    if (!settled && !forces.has_converged(nodes[i], nodes, times.length)) outcome.diverged = i;
  }
  return outcome;
}

// One over the shortest time scale of a pair, or of a push that outdoes gravity.
double Radau::greatest_rate(const radau::StepRule& rule) {
  const Bodies& bodies = state.massive;
  double rate2 = greatest_squared_rate(forces.simd, bodies, state.softening2(), rule.radial_weight);
  for (std::size_t j = 0; j < bodies.size() && state.is_boxed(); ++j) {
    const double* mass = bodies.column(Bodies::mass);
    for (std::size_t i = 0; i <= j; ++i) {
      rate2 = std::max(rate2, squared_rate_in(state.box(), bodies.motion(i) - bodies.motion(j),
                                              mass[i] + mass[j], state.softening2()));
    }
  }
  if (!forces.pushes_any(bodies)) return std::sqrt(rate2);
  const NodeForces pushes = forces.at_nodes(bodies);
  NodeBody body;
  for (const Bodies::ParametersAt& own : bodies.all_parameters()) {
    describe_alone(body, bodies, own);
    const auto about = [&](std::size_t centre) {
      return bodies.motion(own.index) - bodies.motion(centre);
    };
    rate2 = std::max(rate2, pushes.squared_rate(body, about, state.clock.rough_time()));
  }
  return std::sqrt(rate2);
}

Method& Radau::plan(Interval& interval, ContactSearch& contacts) {
  const Stamp now = state.clock.now;
  const double dt = state.clock.dt;
  const radau::StepRule rule(state.settings.tolerance);
  double longest = rule.share / (greatest_rate(rule) * std::abs(dt));
  const double goal = interval.stop().step > now.step ? 1 : interval.stop().fraction;
  substeps_ = now.fraction == 0 ? 1 : substeps_ + 1;
  if (!state.settings.added_forces.empty()) {
    const double length = (substep_end(now.fraction, goal, longest) - now.fraction) * dt;
    const auto limit = forces.longest_step(state.massive, length, resolving_for(rule));
    if (limit.length < std::abs(length)) {
      longest = std::max(limit.length / std::abs(dt), least_forced_substep);
      if (substeps_ > most_substeps(dt)) fail_unfollowed(state, state.massive.names()[limit.index]);
    }
  }
  for (double end = substep_end(now.fraction, goal, longest);;) {
    if (!(end > now.fraction && longest > 0x1p-50) || substeps_ > most_substeps(dt))
      collapse(state);
    if (end < goal) interval.end_at({now.step, end});
    if (contacts.rate_of_near_miss(interval.length()) == 0) return *this;
    contacts.search(interval.length());
    const double contact = contacts.first_contact().value_or(0.5);
    const double sooner = now.fraction + short_of(contact * (end - now.fraction), longest);
    if (!(sooner < end && sooner > now.fraction)) return *this;
    contacts.clear();
    end = sooner;
  }
}

Arc varied_end(Simd simd, const NodeBody& change, double length) {
  const Motion end = radau::end_of(simd, change, length).motion;
  return {end.position, end.velocity, change.guess};
}

// The same collocation, along the nodes that have just been found. So it gives the derivative of
// the step itself, and never decides a step's length.
void Radau::vary(const NodeForces& pulls, NodeTimes times) {
  Bodies& bodies = state.massive;
  changes_.resize(bodies.size());
  for (std::size_t i = 0; i < bodies.size(); ++i) load_variation(changes_[i], bodies, i);
  VariedForces varied(pulls, times);
  std::ignore = radau::solve(forces.simd, changes_, times.length, pulls.reads_velocities(nodes_),
                             [&] { varied.among(nodes_, changes_); });
  for (std::size_t i = 0; i < bodies.size(); ++i)
    set_variation(bodies, i, varied_end(forces.simd, changes_[i], times.length));
}

bool Radau::take_substep(double length, const radau::Iteration& iteration) {
  Bodies& bodies = state.massive;
  const NodeForces pulls = forces.at_nodes(bodies);
  const NodeTimes times{state.clock.rough_time(), length};
  const auto [finite, diverged] = take_radau_step(pulls, bodies, nodes_, times, iteration);
  if (!finite) return false;
  if (diverged) fail_diverged(state, bodies.names()[*diverged]);
  if (bodies.has_variation()) vary(pulls, times);
  place_followers(state, bodies, length);
  Bodies none;
  forces.accelerate(bodies, none, {length});
  return true;
}

}  // namespace orrery
