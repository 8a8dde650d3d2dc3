#include "step/contacts.hpp"

#include "collide/collisions.hpp"
#include "collide/contact_events.hpp"
#include "math/finite.hpp"
#include "orrery/internal/say.hpp"
#include "state/reparenting.hpp"
#include "step/actions.hpp"

namespace orrery {
namespace {

struct Resolution {
  const StepContext& step;
  State& state;
  ContactSearch& contacts;
  Substepper& substepper;
  const Interval& interval;

  [[nodiscard]] bool command_due() const {
    return contacts.with_massless && state.commands.next_stamp() < interval.stop();
  }

  void act() {
    for (const Collision& collision : contacts.sweep.collisions()) {
      step.log.emit(state, interval.stamp_at(collision.when),
                    collision_event(state, collision, interval.length()));
    }
    while (command_due()) {
      const Queued command = state.commands.pop();
      if (!substepper.claim(command)) run_massless_command(command);
    }
    absorb_massless();
    if (!contacts.sweep.collisions().empty())
      apply_collisions(step.state, step.forces, contacts.sweep, contacts.debris);
  }

  [[nodiscard]] Vec3 pull_at(const Vec3& point, double when) const {
    Vec3 sum;
    for (std::size_t i = 0; i < state.massive.size(); ++i) {
      const Track track = contacts.sweep.tracks().at(i, when);
      if (track.body != i) continue;  // It has merged into another.
      sum = sum + step.forces.gravity.direct().pull(
                      track.mass, track.arc.at(when * interval.length()).position - point);
    }
    return sum;
  }

  // Moves the body to the command's moment, lets the command act there, and moves it back along
  // its new arc. No other body notices.
  void run_massless_command(const Queued& command) {
    const double when = interval.moment_of(command.stamp);
    const double time = when * interval.length();
    const BodyId id = command.subject().value_or(no_body);
    if (const auto hit = contacts.impacts.find(id);
        hit != contacts.impacts.end() && hit->second.when <= when) {
      step.log.reject(state, command, say("there is no body {}", id));
      return;
    }
    Bodies& bodies = state.massless;
    const auto before = bodies.index_of(id);
    const bool jumps = std::holds_alternative<SetState>(command.action);
    const Arc old_arc = before ? path_of(bodies).arc(*before) : Arc{};
    if (before) place(*before, old_arc.at(time));
    if (!carry_out(step, command, [&](std::size_t i) {
          return contacts.sweep.tracks().at(i, when).arc.at(time);
        })) {
      if (before) place(*before, {old_arc.position, old_arc.velocity});
      return;
    }
    contacts.impacts.erase(id);
    if (const auto after = bodies.index_of(id)) {
      const Motion motion = bodies.motion(*after);
      const Vec3 pull = before && !jumps ? old_arc.acceleration : pull_at(motion.position, when);
      const bool in_frame = state.is_boxed() && (!before || jumps);
      redirect_from(*after, motion, in_frame ? pull + state.box().frame_acceleration(motion) : pull,
                    when);
    }
  }

  void place(std::size_t i, const Motion& motion) {
    state.massless.vectors(Bodies::position).set(i, motion.position);
    state.massless.vectors(Bodies::velocity).set(i, motion.velocity);
  }

  void redirect_from(std::size_t i, const Motion& motion, const Vec3& pull, double when) {
    // At the very centre of a body the pull is not finite, but then the newcomer is absorbed.
    const Arc arc = Arc::through(motion, is_finite(pull) ? pull : Vec3{}, when * interval.length());
    redirect(state.massless, i, arc);
    if (state.settings.collisions == Collisions::off) return;
    const double radius = state.massless.column(Bodies::radius)[i];
    if (const auto impact = first_impact(contacts.sweep, arc, radius, when)) {
      contacts.impacts[state.massless.ids()[i]] = *impact;
    }
  }

  void absorb_massless() {
    std::vector<std::size_t> gone;
    for (const auto& [id, impact] : contacts.impacts) {
      gone.push_back(state.massless.index_of(id).value());
      step.log.emit(state, interval.stamp_at(impact.when),
                    impact_event(state, gone.back(), impact, impact.when * interval.length()));
    }
    state.massless.erase(gone);
    if (!gone.empty()) state.prune_fleet();
  }
};

// The method knows where the bodies end, so only their masses and their number change here.
bool apply_aftermath(const StepContext& step, const Aftermath& aftermath,
                     const Interval& interval) {
  State& state = step.state;
  Bodies& bodies = state.massive;
  Reparenting reparenting(state);
  std::vector<std::size_t> gone;
  for (const auto& [when, event] : aftermath.contacts) {
    step.log.emit(state, interval.stamp_at(when), event);
    state.halted = state.halted || event.kind == Event::Kind::halt;
    if (event.kind != Event::Kind::merge) continue;
    gone.push_back(state.slot_of(event.other.value()).index);
    reparenting.merge(gone.back(), state.slot_of(event.body.value()).index);
  }
  for (const auto& [id, mass, radius] : aftermath.remnants) {
    const std::size_t i = state.slot_of(id).index;
    bodies.column(Bodies::mass)[i] = mass;
    bodies.column(Bodies::radius)[i] = radius;
    bodies.set_semi_active(i, false);
  }
  reparenting.apply();
  std::ranges::sort(gone);
  bodies.erase(gone);
  state.ledger.energy += aftermath.energy;
  state.ledger.angular_momentum = state.ledger.angular_momentum + aftermath.angular_momentum;
  return !state.halted;
}

}  // namespace

bool resolve_contacts(const StepContext& step, ContactSearch& contacts, Substepper& substepper,
                      Interval& interval) {
  State& state = step.state;
  Resolution resolution{step, state, contacts, substepper, interval};
  if (!contacts.aftermath.contacts.empty()) {
    resolution.absorb_massless();
    contacts.impacts.clear();
    contacts.debris = contacts.aftermath.debris;
    return apply_aftermath(step, std::exchange(contacts.aftermath, {}), interval);
  }
  const bool collided = !contacts.sweep.collisions().empty();
  std::optional<Event> halt;
  if (collided && state.settings.collisions == Collisions::halt) {
    const Collision contact = contacts.sweep.collisions().front();
    halt = collision_event(state, contact, interval.length());
    interval.end_at(interval.stamp_at(contact.when));
    contacts.search(interval.length(), Among::massless);
  }
  resolution.act();
  contacts.clear();
  if (!halt) return collided;
  state.halted = true;
  step.log.emit(state, interval.stop(), *halt);
  return false;
}

}  // namespace orrery
