#include "world/followers.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "gravity/node_field.hpp"
#include "math/finite.hpp"
#include "world/actions.hpp"
#include "world/adaptive.hpp"
#include "world/collisions.hpp"
#include "world/fleet.hpp"

namespace orrery {
namespace {

constexpr std::size_t least_to_share = 256;  // Followers, among threads.

Follower follower_of(Simulation& sim, std::size_t i) {
  const Bodies& bodies = sim.state.massless;
  const Vec3 pull = bodies.vectors(Bodies::acceleration).get(i);
  return {bodies.ids()[i],
          bodies.motion(i),
          bodies.residue(i),
          pull,
          bodies.column(Bodies::radius)[i],
          bodies.traits(i),
          sim.watcher.knots_of(bodies.ids()[i])};
}

Rocket* rocket_of(State& state, BodyId id) {
  CraftState* craft = find_craft(state.fleet, id);
  return craft != nullptr ? &craft->rocket : nullptr;
}

void emit_reports(Simulation& sim, const Follower& body, const Span& span) {
  for (const Report& report : body.reports)
    sim.emit(span.stamp_at(report.when),
             engine_event(sim.state, body.id, report.kind, report.speed));
}

}  // namespace

bool Followers::claim(const State& state, const Queued& command) {
  const BodyId id = subject_of(command).value_or(no_body);
  const auto spawns_it = [&](const Queued& other) {
    const auto* spawn = std::get_if<Spawn>(&other.action);
    return spawn != nullptr && spawn->craft && other.spawn_id == id;
  };
  if (find_craft(state.fleet, id) == nullptr && !spawns_it(command) &&
      std::ranges::none_of(claimed_, spawns_it))
    return false;
  claimed_.push_back(command);
  return true;
}

void Followers::begin(Simulation& sim, bool from_nodes) {
  const State& state = sim.state;
  all_.clear();
  const auto next = [&](auto from) { return std::find(from, sim.near.end(), std::uint8_t{1}); };
  for (auto mark = next(sim.near.begin()); mark != sim.near.end(); mark = next(mark + 1)) {
    all_.push_back(follower_of(sim, static_cast<std::size_t>(mark - sim.near.begin())));
  }
  from_nodes_ = from_nodes;
  starts_.clear();
  const bool needed =
      !all_.empty() || has_claims() || state.commands.next_stamp().step == state.clock.now.step;
  for (std::size_t i = 0; i < state.massive.size() && needed && !from_nodes; ++i) {
    starts_.push_back(path_of(state.massive).arc(i));
  }
}

void Followers::lay_courses(Simulation& sim, double length) {
  const Bodies& massive = sim.state.massive;
  const Corrections& corrections = sim.gravity.corrections(massive);
  courses_.resize(massive.size());
  whole_.resize(massive.size());
  std::size_t sources = 0;
  for (std::size_t i = 0; i < massive.size(); ++i) {
    courses_[i] = from_nodes_ ? radau::course_of(sim.nodes[i], length)
                              : Course::between(starts_[i], path_of(massive).arc(i), length);
    whole_[i].mass = massive.column(Bodies::mass)[i];
    const bool source = corrections.law().eih && bends_space(whole_[i].mass);
    whole_[i].potential.fill(source ? corrections.potentials()[sources++] : 0);
  }
  radau::place(sim.simd, courses_, 0, 1, whole_);
  for (std::vector<NodeBody>& scratch : scratch_) scratch.clear();
}

void Followers::run_command(Simulation& sim, const Queued& command, const Span& span,
                            const Surroundings& around) {
  const double when = span.moment_of(command.stamp);
  Bodies& bodies = sim.state.massless;
  const BodyId id = subject_of(command).value_or(no_body);
  auto body = std::ranges::lower_bound(all_, id, {}, &Follower::id);
  if (const auto i = bodies.index_of(id)) {
    follow(*body, rocket_of(sim.state, id), when, around, scratch_[0]);
    if (body->impact || body->stuck_at)
      return reject(sim, command, fmt::format("there is no body {}", id));
    bodies.place(*i, body->motion, body->residue);
    bodies.vectors(Bodies::acceleration).set(*i, body->acceleration);
    emit_reports(sim, *body, span);
    body = all_.erase(body);
  }
  carry_out(sim, command, [&](std::size_t i) { return courses_[i].at(when); });
  if (const auto i = bodies.index_of(id)) {
    bodies.forget(*i);
    all_.insert(body, follower_of(sim, *i))->at = when;
  }
}

void Followers::hand_back(Simulation& sim, const Span& span) {
  State& state = sim.state;
  std::vector<std::size_t> gone;
  indices_.clear();
  std::size_t i = 0;
  for (const Follower& body : all_) {
    if (state.massless.ids()[i] != body.id) i = state.massless.index_of(body.id).value();
    if (body.stuck_at) {
      sim.fail(collapse_text(
          state, state.massless.names()[i],
          state.massive.empty() ? "its exhaust" : state.massive.names()[*body.stuck_at]));
    }
    emit_reports(sim, body, span);
    if (body.impact) {
      sim.emit(span.stamp_at(body.impact->when), impact_event(state, i, *body.impact));
      gone.push_back(i++);
      continue;
    }
    state.massless.place(i, body.motion, body.residue);
    if (!is_finite(body.motion)) sim.fail(span.stop());
    indices_.push_back(i++ - gone.size());
  }
  state.massless.erase(gone);
  if (!gone.empty()) prune_fleet(state);
  sim.accelerate_some(indices_);
}

void Followers::finish(Simulation& sim, const Span& span) {
  State& state = sim.state;
  const auto command_due = [&] { return state.commands.next_stamp() < span.stop(); };
  if (all_.empty() && !has_claims() && !command_due()) return;
  lay_courses(sim, span.length());
  const NodeField field{sim.simd, sim.softening2(), sim.gravity.law()};
  const bool colliding = state.settings.collisions != Collisions::off;
  const Surroundings around{field,
                            courses_,
                            whole_,
                            colliding ? state.massive.column(Bodies::radius) : nullptr,
                            span.length(),
                            state.clock.time_at(state.clock.now).tu,
                            state.massive.ids(),
                            most_substeps};
  for (const Queued& command : std::exchange(claimed_, {})) run_command(sim, command, span, around);
  while (command_due()) run_command(sim, state.commands.pop(), span, around);
  const std::size_t parts = all_.size() < least_to_share ? 1 : scratch_.size();
  const auto work = [&](std::size_t part) {
    for (std::size_t k = all_.size() * part / parts; k < all_.size() * (part + 1) / parts; ++k) {
      follow(all_[k], rocket_of(state, all_[k].id), 1, around, scratch_[part]);
    }
  };
  parts == 1 ? work(0) : sim.workers.run(parts, work);
  hand_back(sim, span);
}

}  // namespace orrery
