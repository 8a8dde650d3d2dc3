#include "substep/test_particle.hpp"

#include <tuple>

#include "collide/contact.hpp"
#include "forces/box_term.hpp"
#include "forces/varied_forces.hpp"
#include "gravity/nearness.hpp"
#include "integrate/radau/radau.hpp"
#include "orbit/osculating.hpp"

namespace orrery {
namespace {

Motion apart(const Motion& motion, const DenseOutput& path, double when) {
  return Motion{motion.position - path.origin, motion.velocity} - path.offset_at(when);
}

struct Vicinity {
  double squared_rate = 0;
  std::size_t quickest = 0;
  bool near_a_surface = false;
};

// A substep changes a distance by about a fifth at most.
bool could_touch(const Motion& apart, double reach, double softening2) {
  return reach > 0 && dot(apart.position, apart.position) < 4 * reach * reach + softening2;
}

Vicinity look_around(TestParticle& body, const Surroundings& around) {
  Vicinity vicinity;
  for (std::size_t j = 0; j < around.paths.size(); ++j) {
    const Motion relative = apart(body.motion, around.paths[j], body.at);
    double rate = squared_rate(relative, around.whole[j].mass, around.forces.softening2);
    if (const double weight = around.rule.radial_weight; weight * rate > vicinity.squared_rate) {
      rate = std::max(rate, weight * squared_radial_rate(relative, around.whole[j].mass,
                                                         around.forces.softening2));
    }
    if (!(rate <= vicinity.squared_rate)) vicinity = {rate, j, vicinity.near_a_surface};
    if (around.radii == nullptr) continue;
    const double reach = body.radius + around.radii[j];
    if (!could_touch(relative, reach, around.forces.softening2)) continue;
    vicinity.near_a_surface = true;
    if (!body.impact && norm(relative.position) <= reach) {
      body.impact = {body.at, j, relative};
    }
  }
  return vicinity;
}

// On the parabolas that join the substep's ends.
std::optional<Impact> impact_before(const TestParticle& body, const Motion& end, double to,
                                    const Surroundings& around) {
  const double time = (to - body.at) * around.length;
  std::optional<Impact> first;
  for (std::size_t j = 0; j < around.paths.size(); ++j) {
    const Motion start = apart(body.motion, around.paths[j], body.at);
    const double reach = body.radius + around.radii[j];
    if (!could_touch(start, reach, around.forces.softening2)) continue;
    const Vec3 bow =
        apart(end, around.paths[j], to).position - start.position - time * start.velocity;
    const Arc arc{start.position, start.velocity, (2 / (time * time)) * bow};
    const auto share = first_contact(arc, reach, time, 0, 1);
    if (!share) continue;
    const double when = body.at + *share * (to - body.at);
    if (!first || when < first->when) first = {when, j, arc.at(*share * time)};
  }
  return first;
}

// So that neither the mass nor the heading changes much in a substep.
double engine_rate(const TestParticle& body, const Surroundings& around) {
  const Firing& firing = *body.firing;
  const double lightening = firing.flow / firing.mass;
  if (!firing.about) return lightening;
  const double speed = norm(apart(body.motion, around.paths[*firing.about], body.at).velocity);
  return lightening * std::clamp(firing.exhaust / speed, 1.0, 100.0);
}

void add_thrust(NodeBody& nodes, const Firing& firing, double time,
                std::span<const NodeBody> sources) {
  for (std::size_t k = 0; k < block; ++k) {
    Vec3 direction = firing.direction;
    if (firing.about) {
      const NodeBody& centre = sources[*firing.about];
      direction = OrbitFrame({(nodes.start.position - centre.start.position) +
                                  (nodes.offset.at(k) - centre.offset.at(k)),
                              nodes.velocity.at(k) - centre.velocity.at(k)})
                      .to_space(direction);
    }
    const double mass = firing.mass - firing.flow * time * radau_nodes[k];
    nodes.acceleration.columns().set(
        k, nodes.acceleration.at(k) + (firing.exhaust * firing.flow / mass) * direction);
  }
}

// Empty if the iteration does not converge.
std::optional<radau::End> try_substep(const TestParticle& body, NodeBody& nodes, double to,
                                      const Surroundings& around, std::vector<NodeBody>& scratch) {
  const NodeForces& forces = around.forces;
  std::span<const NodeBody> sources = around.whole;
  if (body.at != 0 || to != 1) {
    if (scratch.empty()) scratch.assign(sources.begin(), sources.end());
    radau::place(forces.simd, around.paths, body.at, to, scratch);
    sources = scratch;
  }
  nodes.start = body.motion;
  nodes.residue = body.residue;
  nodes.guess = body.acceleration;

  const double time = (to - body.at) * around.length;
  const bool with_velocities = forces.reads_velocities({&nodes, 1}) || body.firing != nullptr;
  const bool settled = radau::solve(forces.simd, {&nodes, 1}, time, with_velocities, [&] {
    forces.pull_on(nodes, sources, {around.start + body.at * around.length, time});
    for (std::size_t k = 0; around.far_pull && k < block; ++k)
      nodes.acceleration.columns().set(k, nodes.acceleration.at(k) + *around.far_pull);
    if (body.firing != nullptr) add_thrust(nodes, *body.firing, time, sources);
  });
  // A thrust along the orbit flips where the speed passes zero, and no polynomial follows that.
  if (!settled && body.firing == nullptr && !forces.has_converged(nodes, sources, time)) return {};
  return radau::end_of(forces.simd, nodes, time);
}

// Through the substep that `nodes` has just taken, among these sources.
void vary(TestParticle& body, const NodeBody& nodes, double to, const Surroundings& around,
          std::span<const NodeBody> sources) {
  const NodeForces& forces = around.forces;
  std::vector<NodeBody> changes(around.varied_paths.size());
  radau::place(forces.simd, around.varied_paths, body.at, to, changes);
  for (std::size_t j = 0; j < changes.size(); ++j) changes[j].mass = around.varied_masses[j];
  auto& [arc, sums] = *body.varied;
  NodeBody change{.start = {arc.position, arc.velocity}, .guess = arc.acceleration};
  const double time = (to - body.at) * around.length;
  VariedForces varied(forces, {around.start + body.at * around.length, time});
  std::ignore =
      radau::solve(forces.simd, {&change, 1}, time, forces.reads_velocities({&nodes, 1}), [&] {
        varied.on(nodes, change, {sources, changes});
      });
  arc = varied_end(forces.simd, change, time);
  if (!around.megno) return;
  sums.pending += std::abs(time);
  const double scale = sums.sample(squared_size(arc));
  arc = {scale * arc.position, scale * arc.velocity, scale * arc.acceleration};
}

// One over the body's shortest time scale.
double rate_of(const TestParticle& body, const NodeBody& nodes, const Vicinity& vicinity,
               const Surroundings& around) {
  double rate2 = vicinity.squared_rate;
  if (body.parameters) {
    const auto about = [&](std::size_t centre) {
      return apart(body.motion, around.paths[centre], body.at);
    };
    rate2 = std::max(
        rate2, around.forces.squared_rate(nodes, about, around.start + body.at * around.length));
  }
  if (around.boxed != nullptr) {
    const PeriodicBox box(*around.boxed, around.start + body.at * around.length);
    rate2 = std::max(rate2, squared_rate_in(box, {}, 0, 0));
    for (std::size_t j = 0; j < around.paths.size(); ++j) {
      rate2 = std::max(rate2, squared_rate_in(box, apart(body.motion, around.paths[j], body.at),
                                              around.whole[j].mass, around.forces.softening2));
    }
  }
  const double rate = std::sqrt(rate2);
  return body.firing != nullptr ? std::max(rate, engine_rate(body, around)) : rate;
}

// Shortens `longest`, which is a fraction of the interval, where they ask for that.
void follow_added_forces(TestParticle& body, NodeBody& nodes, double until,
                         const Surroundings& around, double& longest) {
  nodes.start = body.motion;
  nodes.guess = body.acceleration;
  const double length = (substep_end(body.at, until, longest) - body.at) * around.length;
  const double limit = around.forces.longest_step(
      nodes, [&](std::size_t centre) { return apart(body.motion, around.paths[centre], body.at); },
      {around.start + body.at * around.length, length}, resolving_for(around.rule));
  body.unfollowed = limit < std::abs(length);
  if (body.unfollowed) longest = std::max(limit / std::abs(around.length), least_forced_substep);
}

// Takes the substep up to `to`, or a shorter one that converges and stops short of a surface. Empty
// if the body has met the surface, or is stuck.
std::optional<radau::End> fit_substep(TestParticle& body, NodeBody& nodes, double& to,
                                      double longest, const Vicinity& vicinity,
                                      const Surroundings& around, std::vector<NodeBody>& scratch) {
  for (;;) {
    const auto end = try_substep(body, nodes, to, around, scratch);
    double sooner = body.at + (to - body.at) / 2;
    if (!end && sooner - body.at < contact_share * contact_share * std::min(longest, 1.0)) {
      body.stuck_at = vicinity.quickest;
      body.diverged = true;
      return {};
    }
    if (end) {
      if (vicinity.near_a_surface) body.impact = impact_before(body, end->motion, to, around);
      if (!body.impact) return end;
      sooner = body.at + short_of(body.impact->when - body.at, longest);
      if (!(sooner < to && sooner > body.at)) return {};
    }
    to = sooner;
  }
}

}  // namespace

Surroundings SourcePaths::surroundings(const State& state, const NodeForces& forces, double length,
                                       FunctionRef<DenseOutput(std::size_t)> path) {
  const Bodies& massive = state.massive;
  paths_.resize(massive.size());
  whole_.resize(massive.size());
  for (std::size_t i = 0; i < massive.size(); ++i) {
    paths_[i] = path(i);
    whole_[i].mass = massive.column(Bodies::mass)[i];
    whole_[i].semi_active = massive.is_semi_active(i);
  }
  for (const ForceTerm* term : forces.terms) term->describe(whole_);
  radau::place(forces.simd, paths_, 0, 1, whole_);
  const bool colliding = state.settings.collisions != Collisions::off;
  return {forces,
          paths_,
          whole_,
          colliding ? massive.column(Bodies::radius) : nullptr,
          length,
          state.clock.time_at(state.clock.now).tu,
          massive.ids(),
          most_substeps(length),
          radau::StepRule(state.settings.tolerance),
          {},
          {},
          nullptr,
          state.settings.megno,
          state.is_boxed() ? &state.settings : nullptr};
}

void take_substeps(TestParticle& body, Rocket* rocket, double until, const Surroundings& around,
                   std::vector<NodeBody>& scratch) {
  if (rocket != nullptr) fire_burns(body, *rocket, until, around, scratch);
  NodeBody nodes;
  nodes.parameters = body.parameters.get();
  nodes.parent = body.parent;
  nodes.radius = body.radius;
  for (std::int64_t count = 0; body.at < until && !body.impact && !body.stuck_at; ++count) {
    const Vicinity vicinity = look_around(body, around);
    if (body.impact) return;
    const double rate = rate_of(body, nodes, vicinity, around);
    double longest = around.rule.share / (rate * std::abs(around.length));
    if (body.parameters && body.parameters->added != 0)
      follow_added_forces(body, nodes, until, around, longest);
    double to = substep_end(body.at, until, longest);
    if (!(to > body.at && longest > 0x1p-50) || count > around.most_substeps) {
      body.stuck_at = vicinity.quickest;
      return;
    }
    const auto end = fit_substep(body, nodes, to, longest, vicinity, around, scratch);
    if (!end) return;
    if (body.varied)
      vary(body, nodes, to, around, body.at != 0 || to != 1 ? scratch : around.whole);
    if (body.knots != nullptr) {
      body.knots->push_back(
          {body.at, radau::dense_output_of(nodes, (to - body.at) * around.length)});
    }
    body.motion = end->motion;
    body.residue = end->residue;
    body.acceleration = nodes.guess;
    if (body.firing != nullptr)
      body.firing->mass -= body.firing->flow * (to - body.at) * around.length;
    body.at = to;
  }
}

}  // namespace orrery
