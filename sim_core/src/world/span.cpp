#include "world/span.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "math/finite.hpp"
#include "world/actions.hpp"
#include "world/collisions.hpp"
#include "world/fleet.hpp"

namespace orrery {
namespace {

bool any_radius(const Bodies& bodies) {
  const double* radius = bodies.column(Bodies::radius);
  return std::any_of(radius, radius + bodies.size(), [](double r) { return r > 0; });
}

}  // namespace

Span::Span(Simulation& sim, Stamp& stop, bool with_massless)
    : sim_(sim),
      state_(sim.state),
      start_(sim.state.clock.now),
      stop_(stop),
      colliding_(sim.state.settings.collisions != Collisions::off),
      with_massless_(with_massless) {}

std::optional<double> Span::first_contact() const {
  if (sim_.sweep.collisions().empty()) return std::nullopt;
  return sim_.sweep.collisions().front().when;
}

bool Span::settle() {
  if (state_.settings.collisions == Collisions::halt && first_contact()) {
    const Collision contact = sim_.sweep.collisions().front();
    const Event halt = collision_event(sim_, contact);
    stop_ = stamp_at(contact.when);
    search(Among::massless);
    act();
    state_.halted = true;
    sim_.emit(stop_, halt);
    return false;
  }
  const bool collided = !sim_.sweep.collisions().empty();
  if (collided || !impacts_.empty() || command_due()) act();
  return collided;
}

void Span::search(Among among) {
  if (!impacts_.empty()) impacts_.clear();
  share_ = (stop_.step > start_.step ? 1 : stop_.fraction) - start_.fraction;
  length_ = share_ * state_.clock.dt;
  const Bodies& massive = state_.massive;
  const Bodies& massless = state_.massless;
  sim_.sweep.begin(massive, path_of(massive), length_);
  if (!colliding_) return;
  BroadPhase& broad = sim_.sweep.broad_phase();
  const bool many = sim_.gravity.uses_tree(massive);
  const bool massive_have_size =
      many ? any_radius(massive) : broad.use_axis(massive, path_of(massive), length_);
  const bool massless_have_size =
      with_massless_ && sim_.impacts.bound(massless, path_of(massless), length_);
  if (!massive_have_size && !massless_have_size) return;
  if (many) broad.use_tree(massive, path_of(massive), length_, sim_.gravity.spatial_order(massive));
  if (massive_have_size && among == Among::all) sim_.sweep.resolve();
  if (!with_massless_ || massless.empty()) return;
  sim_.impacts.search(sim_.sweep, massless, path_of(massless),
                      [&](std::size_t i, const Impact& impact) {
                        const BodyId id = massless.ids()[i];
                        if (length_ == 0 || find_craft(state_.fleet, id) == nullptr)
                          impacts_[id] = impact;
                      });
}

bool Span::command_due() const { return with_massless_ && state_.commands.next_stamp() < stop_; }

Stamp Span::stamp_at(double when) const {
  const double fraction = start_.fraction + when * share_;
  return when < 1 && fraction < 1 ? std::min(Stamp{start_.step, fraction}, stop_) : stop_;
}

void Span::act() {
  for (const Collision& collision : sim_.sweep.collisions()) {
    sim_.emit(stamp_at(collision.when), collision_event(sim_, collision));
  }
  while (command_due()) {
    const Queued command = state_.commands.pop();
    if (!sim_.followers.claim(state_, command)) run_massless_command(command);
  }
  absorb_massless();
  if (!sim_.sweep.collisions().empty()) apply_collisions(sim_);
}

Vec3 Span::pull_at(const Vec3& point, double when) const {
  Vec3 sum;
  for (std::size_t i = 0; i < state_.massive.size(); ++i) {
    const Track track = sim_.sweep.tracks().at(i, when);
    if (track.body != i) continue;  // It has merged into another.
    sum =
        sum + sim_.gravity.direct().pull(track.mass, track.arc.at(when * length_).position - point);
  }
  return sum;
}

// Moves the body to the command's moment, lets the command act there, and moves it back along
// its new arc. No other body notices.
void Span::run_massless_command(const Queued& command) {
  const double when = moment_of(command.stamp);
  const double time = when * length_;
  const BodyId id = subject_of(command).value_or(no_body);
  if (const auto hit = impacts_.find(id); hit != impacts_.end() && hit->second.when <= when) {
    reject(sim_, command, fmt::format("there is no body {}", id));
    return;
  }
  Bodies& bodies = state_.massless;
  const auto before = bodies.index_of(id);
  const Arc old_arc = before ? path_of(bodies).arc(*before) : Arc{};
  if (before) place(*before, old_arc.at(time));
  if (!carry_out(sim_, command,
                 [&](std::size_t i) { return sim_.sweep.tracks().at(i, when).arc.at(time); })) {
    if (before) place(*before, {old_arc.position, old_arc.velocity});
    return;
  }
  impacts_.erase(id);
  if (const auto after = bodies.index_of(id)) {
    const Motion motion = bodies.motion(*after);
    const Vec3 pull = before ? old_arc.acceleration : pull_at(motion.position, when);
    follow(*after, motion, pull, when);
  }
}

void Span::place(std::size_t i, const Motion& motion) {
  state_.massless.vectors(Bodies::position).set(i, motion.position);
  state_.massless.vectors(Bodies::velocity).set(i, motion.velocity);
}

void Span::follow(std::size_t i, const Motion& motion, const Vec3& pull, double when) {
  // At the very centre of a body the pull is not finite, but then the newcomer is absorbed.
  const Arc arc = Arc::through(motion, is_finite(pull) ? pull : Vec3{}, when * length_);
  redirect(state_.massless, i, arc);
  if (!colliding_) return;
  const double radius = state_.massless.column(Bodies::radius)[i];
  if (const auto impact = first_impact(sim_.sweep, arc, radius, when)) {
    impacts_[state_.massless.ids()[i]] = *impact;
  }
}

void Span::absorb_massless() {
  std::vector<std::size_t> gone;
  for (const auto& [id, impact] : impacts_) {
    gone.push_back(state_.massless.index_of(id).value());
    sim_.emit(stamp_at(impact.when), impact_event(state_, gone.back(), impact));
  }
  state_.massless.erase(gone);
  if (!gone.empty()) prune_fleet(state_);
}

void merge_overlaps(Simulation& sim, Among among) {
  Stamp now = sim.state.clock.now;
  Span span(sim, now, true);
  span.search(among);
  span.settle();
}

}  // namespace orrery
