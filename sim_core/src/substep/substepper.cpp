#include "substep/substepper.hpp"

#include <algorithm>
#include <utility>

#include "collide/contact_events.hpp"
#include "integrate/radau/radau.hpp"
#include "math/finite.hpp"
#include "substep/neighbourhood.hpp"
#include "text/readouts.hpp"

namespace orrery {
namespace {

constexpr std::size_t least_to_share = 256;  // Test particles, among threads.

Rocket* rocket_of(State& state, BodyId id) {
  CraftState* craft = find_craft(state.fleet, id);
  return craft != nullptr ? &craft->rocket : nullptr;
}

}  // namespace

Event engine_event(const State& state, BodyId craft, Event::Kind kind, double speed) {
  const Message name = named(state.massless.names()[state.massless.index_of(craft).value()]);
  return {.kind = kind,
          .body = craft,
          .speed = speed,
          .message = kind == Event::Kind::ignition
                         ? say("{} starts a burn of {}", name, speed_text(speed))
                     : kind == Event::Kind::dry ? say("{} runs out of fuel", name)
                                                : say("{} stops its engine", name)};
}

bool Substepper::claim(const Queued& command) {
  const BodyId id = command.subject().value_or(no_body);
  const auto spawns_it = [&](const Queued& other) {
    const auto* spawn = std::get_if<Spawn>(&other.action);
    return spawn != nullptr && spawn->craft && other.spawn_id == id;
  };
  if (find_craft(state_.fleet, id) == nullptr && !spawns_it(command) &&
      std::ranges::none_of(claimed_, spawns_it))
    return false;
  claimed_.push_back(command);
  return true;
}

TestParticle Substepper::particle_at(std::size_t i, KnotsOf knots_of) const {
  const Bodies& bodies = state_.massless;
  TestParticle body{bodies.ids()[i],
                    bodies.motion(i),
                    bodies.residue(i),
                    bodies.vectors(Bodies::acceleration).get(i),
                    bodies.column(Bodies::radius)[i],
                    bodies.parameters(i),
                    bodies.parents()[i],
                    knots_of(bodies.ids()[i])};
  if (bodies.has_variation()) {
    body.varied = std::make_shared<TestParticle::Varied>(
        TestParticle::Varied{varied_path_of(bodies).arc(i), chaos_sums_of(bodies, i)});
  }
  return body;
}

void Substepper::put_back(const TestParticle& body, std::size_t i) {
  state_.massless.place(i, body.motion, body.residue);
  if (!body.varied) return;
  set_variation(state_.massless, i, body.varied->change);
  set_chaos_sums(state_.massless, i, body.varied->sums);
}

void Substepper::emit_reports(const TestParticle& body, const Interval& interval) {
  for (const EngineReport& report : body.reports)
    log_.emit(state_, interval.stamp_at(report.when),
              engine_event(state_, body.id, report.kind, report.speed));
}

Marks Substepper::mark(const Interval& interval) {
  const Bodies& bodies = state_.massless;
  marks_.assign(bodies.size(), 0);
  for (const CraftState& craft : state_.fleet) marks_[bodies.index_of(craft.id).value()] = 1;
  for (const Follower& follower : state_.followers) {
    if (const auto i = bodies.index_of(follower.id)) marks_[*i] = 1;
  }
  for (const Queued& command : state_.commands.waiting) {
    if (command.stamp >= interval.stop()) break;
    if (const auto i = bodies.index_of(command.subject().value_or(no_body))) marks_[*i] = 1;
  }
  return marks_;
}

bool Substepper::begin(const Interval& interval, KnotsOf knots_of) {
  all_.clear();
  for_each_mark(marks_, [&](std::size_t i) {
    all_.push_back(particle_at(i, knots_of));
    all_.back().coasts = rocket_of(state_, all_.back().id) == nullptr;
  });
  if (all_.empty() && claimed_.empty() && !command_is_due(interval)) return false;
  starts_.resize(state_.massive.size());
  for (std::size_t i = 0; i < starts_.size(); ++i) starts_[i] = path_of(state_.massive).arc(i);
  varied_starts_.resize(state_.shares_variation() ? starts_.size() : 0);
  for (std::size_t i = 0; i < varied_starts_.size(); ++i)
    varied_starts_[i] = varied_path_of(state_.massive).arc(i);
  return true;
}

void Substepper::hand_back(const Interval& interval) {
  std::vector<std::size_t> gone;
  indices_.clear();
  std::size_t i = 0;
  for (const TestParticle& body : all_) {
    if (state_.massless.ids()[i] != body.id) i = state_.massless.index_of(body.id).value();
    if (body.stuck_at && body.unfollowed) fail_unfollowed(state_, state_.massless.names()[i]);
    if (body.diverged) fail_diverged(state_, state_.massless.names()[i]);
    if (body.stuck_at) {
      fail_collapsed(state_, named(state_.massless.names()[i]),
                     state_.massive.empty() ? say("its exhaust")
                                            : named(state_.massive.names()[*body.stuck_at]));
    }
    emit_reports(body, interval);
    if (body.impact) {
      log_.emit(state_, interval.stamp_at(body.impact->when),
                impact_event(state_, i, *body.impact, (body.impact->when - 1) * interval.length()));
      gone.push_back(i++);
      continue;
    }
    put_back(body, i);
    if (!is_finite(body.motion)) fail_not_finite(state_, interval.stop());
    indices_.push_back(i++ - gone.size());
  }
  state_.massless.erase(gone);
  if (!gone.empty()) state_.prune_fleet();
  forces_.accelerate_some(state_.massive, state_.massless, indices_, interval.length());

  auto index = indices_.begin();
  for (const TestParticle& body : all_) {
    if (body.impact) continue;
    const std::size_t own = *index++;
    if (!body.assumed_pull) continue;
    const Vec3 missed = state_.massless.vectors(Bodies::acceleration).get(own) - *body.assumed_pull;
    state_.massless.vectors(Bodies::velocity)
        .set(own, body.motion.velocity + (interval.length() / 2) * missed);
  }
}

// The body is taken to the command's moment, and goes on from there as the command leaves it.
void Substepper::run(const Queued& command, const Interval& interval, const Surroundings& around,
                     KnotsOf knots_of, CommandRunner carry_out) {
  const double when = interval.moment_of(command.stamp);
  Bodies& bodies = state_.massless;
  const BodyId id = command.subject().value_or(no_body);
  auto body = std::ranges::lower_bound(all_, id, {}, &TestParticle::id);
  if (const auto i = bodies.index_of(id)) {
    body->coasts = false;
    take_substeps(*body, rocket_of(state_, id), when, around, scratch_[0]);
    if (body->impact || body->stuck_at)
      return log_.reject(state_, command, say("there is no body {}", id));
    put_back(*body, *i);
    bodies.vectors(Bodies::acceleration).set(*i, body->acceleration);
    emit_reports(*body, interval);
    body = all_.erase(body);
  }
  carry_out(command, [&](std::size_t i) { return around.paths[i].at(when); });
  if (const auto i = bodies.index_of(id)) {
    bodies.forget(*i);
    all_.insert(body, particle_at(*i, knots_of))->at = when;
  }
}

void Substepper::finish(const Interval& interval, const Method& method, KnotsOf knots_of,
                        CommandRunner carry_out) {
  const double length = interval.length();
  const bool crowded = method.knows_neighbours();
  const NodeForces forces = forces_.at_nodes(state_.massive, length);
  std::optional<Surroundings> around;
  if (!crowded || !state_.fleet.empty() || !claimed_.empty() || command_is_due(interval)) {
    around.emplace(sources_.surroundings(
        state_, forces, length, [&](std::size_t i) { return method.path(i, starts_[i], length); }));
    varied_paths_.resize(varied_starts_.size());
    for (std::size_t i = 0; i < varied_paths_.size(); ++i)
      varied_paths_[i] = method.varied_path(i, varied_starts_[i], length);
    around->varied_paths = varied_paths_;
    if (!varied_paths_.empty())
      around->varied_masses = state_.massive.column(state_.massive.variation(Bodies::varied_mass));
    for (std::vector<NodeBody>& scratch : scratch_) scratch.clear();
    for (const Queued& command : std::exchange(claimed_, {}))
      run(command, interval, *around, knots_of, carry_out);
    while (command_is_due(interval))
      run(state_.commands.pop(), interval, *around, knots_of, carry_out);
  }

  const std::size_t parts = all_.size() < least_to_share ? 1 : scratch_.size();
  forces_.workers.run(parts, [&](std::size_t part) {
    std::optional<Neighbourhood> near;
    if (crowded) near.emplace(state_, forces_.simd, method, starts_, length);
    for (std::size_t k = all_.size() * part / parts; k < all_.size() * (part + 1) / parts; ++k) {
      if (near && all_[k].coasts) {
        near->carry(all_[k]);
      } else {
        take_substeps(all_[k], rocket_of(state_, all_[k].id), 1, around.value(), scratch_[part]);
      }
    }
  });
  hand_back(interval);
}

}  // namespace orrery
