// One massless body's substeps.
#include "collide/contact.hpp"
#include "gravity/nearness.hpp"
#include "gravity/node_field.hpp"
#include "integrate/radau_weights.hpp"
#include "orbit/osculating.hpp"
#include "world/adaptive.hpp"
#include "world/followers.hpp"

namespace orrery {
namespace {

Motion apart(const Motion& motion, const Course& course, double when) {
  return Motion{motion.position - course.origin, motion.velocity} - course.offset_at(when);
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

Vicinity look_around(Follower& body, const Surroundings& around) {
  Vicinity vicinity;
  for (std::size_t j = 0; j < around.courses.size(); ++j) {
    const Motion relative = apart(body.motion, around.courses[j], body.at);
    const double rate = squared_rate(relative, around.whole[j].mass, around.field.softening2);
    if (!(rate <= vicinity.squared_rate)) vicinity = {rate, j, vicinity.near_a_surface};
    if (around.radii == nullptr) continue;
    const double reach = body.radius + around.radii[j];
    if (!could_touch(relative, reach, around.field.softening2)) continue;
    vicinity.near_a_surface = true;
    if (!body.impact && norm(relative.position) <= reach) {
      body.impact = {body.at, j, norm(relative.velocity)};
    }
  }
  return vicinity;
}

// On the parabolas that join the substep's ends.
std::optional<Impact> impact_before(const Follower& body, const Motion& end, double to,
                                    const Surroundings& around) {
  const double time = (to - body.at) * around.length;
  std::optional<Impact> first;
  for (std::size_t j = 0; j < around.courses.size(); ++j) {
    const Motion start = apart(body.motion, around.courses[j], body.at);
    const double reach = body.radius + around.radii[j];
    if (!could_touch(start, reach, around.field.softening2)) continue;
    const Vec3 bow =
        apart(end, around.courses[j], to).position - start.position - time * start.velocity;
    const Arc arc{start.position, start.velocity, (2 / (time * time)) * bow};
    const auto share = first_contact(arc, reach, time, 0, 1);
    if (!share) continue;
    const double when = body.at + *share * (to - body.at);
    if (!first || when < first->when) first = {when, j, norm(arc.at(*share * time).velocity)};
  }
  return first;
}

// So that neither the mass nor the heading changes much in a substep.
double engine_rate(const Follower& body, const Surroundings& around) {
  const Firing& firing = *body.firing;
  const double lightening = firing.flow / firing.mass;
  if (!firing.about) return lightening;
  const double speed = norm(apart(body.motion, around.courses[*firing.about], body.at).velocity);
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
    const double mass = firing.mass - firing.flow * time * radau::weights().nodes[k];
    nodes.acceleration.columns().set(
        k, nodes.acceleration.at(k) + (firing.exhaust * firing.flow / mass) * direction);
  }
}

radau::End try_substep(const Follower& body, NodeBody& nodes, double to, const Surroundings& around,
                       std::vector<NodeBody>& scratch) {
  const NodeField& field = around.field;
  std::span<const NodeBody> sources = around.whole;
  if (body.at != 0 || to != 1) {
    if (scratch.empty()) scratch.assign(sources.begin(), sources.end());
    radau::place(field.simd, around.courses, body.at, to, scratch);
    sources = scratch;
  }
  nodes.start = body.motion;
  nodes.residue = body.residue;
  nodes.guess = body.acceleration;
  nodes.traits = body.traits.get();
  const double time = (to - body.at) * around.length;
  radau::solve(field.simd, {&nodes, 1}, time, field.reads_velocities() || body.firing != nullptr,
               [&] {
                 field.pull_on(nodes, sources);
                 if (body.firing != nullptr) add_thrust(nodes, *body.firing, time, sources);
               });
  return radau::end_of(field.simd, nodes, time);
}

}  // namespace

void follow(Follower& body, Rocket* rocket, double until, const Surroundings& around,
            std::vector<NodeBody>& scratch) {
  if (rocket != nullptr) fire_burns(body, *rocket, until, around, scratch);
  NodeBody nodes;
  for (std::int64_t count = 0; body.at < until && !body.impact && !body.stuck_at; ++count) {
    const Vicinity vicinity = look_around(body, around);
    if (body.impact) return;
    double rate = std::sqrt(vicinity.squared_rate);
    if (body.firing != nullptr) rate = std::max(rate, engine_rate(body, around));
    const double longest = radau::share_of_time_scale / (rate * std::abs(around.length));
    double to = substep_end(body.at, until, longest);
    if (!(to > body.at && longest > 0x1p-50) || count > around.most_substeps) {
      body.stuck_at = vicinity.quickest;
      return;
    }
    radau::End end = try_substep(body, nodes, to, around, scratch);
    while (vicinity.near_a_surface) {
      body.impact = impact_before(body, end.motion, to, around);
      if (!body.impact) break;
      const double sooner = body.at + short_of(body.impact->when - body.at, longest);
      if (!(sooner < to && sooner > body.at)) return;
      end = try_substep(body, nodes, to = sooner, around, scratch);
    }
    if (body.knots != nullptr) {
      body.knots->push_back({body.at, radau::course_of(nodes, (to - body.at) * around.length)});
    }
    body.motion = end.motion;
    body.residue = end.residue;
    body.acceleration = nodes.guess;
    if (body.firing != nullptr)
      body.firing->mass -= body.firing->flow * (to - body.at) * around.length;
    body.at = to;
  }
}

}  // namespace orrery
