#include "step/actions.hpp"

#include <array>
#include <utility>

#include "collide/ledger.hpp"
#include "craft/fleet.hpp"
#include "forces/added_forces.hpp"
#include "forces/force_list.hpp"
#include "math/finite.hpp"
#include "orbit/osculating.hpp"
#include "orrery/units.hpp"
#include "state/followers.hpp"
#include "state/reparenting.hpp"
#include "step/boundary.hpp"
#include "step/validate.hpp"
#include "text/words.hpp"

namespace orrery {
namespace {

// Each action returns its event, or throws InputError, before changing anything, with the reason
// why it cannot be done.
class Executor {
 public:
  Executor(const StepContext& step, const Queued& command,
           FunctionRef<Motion(std::size_t)> motion_of)
      : step_(step), state_(step.state), command_(command), motion_of_(motion_of) {}

  Event operator()(const Spawn& spawn) const {
    Body body = spawn.body;
    if (body.parent) {
      const auto parent = state_.massive.index_of(*body.parent);
      if (!parent) throw InputError(say("there is no massive body {}", *body.parent));
      if (spawn.relative) body.motion = motion_of_(*parent) + body.motion;
    }
    if (!is_finite(body.motion)) throw InputError("its state would not be finite");
    require_room(body, command_.spawn_id);
    if (body.parameters)
      require_points(state_.settings, forces_for(*body.parameters, body.mass > 0));
    require_contacts_in_box(state_.settings, body.mass > 0 && body.radius > 0);
    warn_of_unused_parameters(body);
    select_for_added_forces(state_.settings, {&body, 1});
    add(command_.spawn_id, body);
    if (spawn.craft) enlist(state_, command_.spawn_id, *spawn.craft);
    return event(Event::Kind::spawn, say("{} appears", named(body.name)));
  }

  Event operator()(const Delete& removal) const {
    const Slot slot = state_.slot_of(removal.body);
    Event done = event(Event::Kind::removal, say("{} is deleted", name_at(slot)));
    step_.log.remember_name(state_, removal.body);
    remove(slot);
    return done;
  }

  Event operator()(const SetMass& change) const {
    const Slot slot = state_.slot_of(change.body);
    if (find_craft(state_.fleet, change.body) != nullptr)
      throw InputError(say("{} is a craft, and pulls on nothing", name_at(slot)));
    Event done = event(Event::Kind::mass_change,
                       say("the mass of {} becomes {} msun", name_at(slot), change.mass));
    if (slot.massive != (change.mass > 0)) {
      Body body = state_.group(slot).body(slot.index);
      body.mass = change.mass;
      require_room(body, change.body);
      remove(slot);
      add(change.body, body);
    } else if (slot.massive) {
      book_out(state_, step_.forces, slot.index);
      book_in(state_, step_.forces, slot.index, change.mass);
    }
    return done;
  }

  Event operator()(const Burn& burn) const {
    const Slot slot = state_.slot_of(burn.body);
    require_free(slot);
    Bodies& bodies = state_.group(slot);
    const Vec3 delta_v =
        burn.frame == Burn::Frame::orbit ? from_orbit_frame(slot, burn.delta_v) : burn.delta_v;
    const Vec3 velocity = bodies.motion(slot.index).velocity + delta_v;
    if (!is_finite(velocity)) throw InputError("its state would not be finite");
    const double mass = bodies.column(Bodies::mass)[slot.index];
    if (slot.massive) book_out(state_, step_.forces, slot.index);
    bodies.vectors(Bodies::velocity).set(slot.index, velocity);
    if (slot.massive) book_in(state_, step_.forces, slot.index, mass);
    if (CraftState* craft = find_craft(state_.fleet, burn.body)) craft->disturbed = true;
    const double speed = norm(burn.delta_v);
    Event done = event(Event::Kind::burn,
                       say("{} burns {:.6g} km/s", name_at(slot), speed * units::speed_km_s));
    done.speed = speed;
    return done;
  }

  Event operator()(const SetState& change) const {
    const Slot slot = state_.slot_of(change.body);
    Bodies& bodies = state_.group(slot);
    if (change.position || change.velocity) require_free(slot);
    Body body = bodies.body(slot.index);
    body.motion = {change.position.value_or(body.motion.position),
                   change.velocity.value_or(body.motion.velocity)};
    body.radius = change.radius.value_or(body.radius);
    require_room(body, change.body);
    if (slot.massive) book_out(state_, step_.forces, slot.index);
    bodies.place(slot.index, body.motion);
    bodies.column(Bodies::radius)[slot.index] = body.radius + 0.0;
    if (slot.massive) book_in(state_, step_.forces, slot.index, body.mass);
    if (CraftState* craft = find_craft(state_.fleet, change.body)) craft->disturbed = true;
    return event(Event::Kind::state_change, say("the state of {} is set", name_at(slot)));
  }

  Event operator()(const SetStep& change) const {
    if (change.dt < 0) ground_fleet(state_, step_.log, command_.stamp);
    state_.clock.change_step(change.dt);
    state_.commands.restamp(state_.clock, command_.stamp);
    return event(Event::Kind::step_change,
                 say("the step becomes {}", quantity(to_string(Duration{change.dt}))));
  }

  Event operator()(const SetMethod& change) const {
    Settings settings = state_.settings;
    settings.integrator = change.integrator.value_or(settings.integrator);
    settings.forces = change.forces.value_or(settings.forces);
    const bool megno = std::exchange(settings.megno, state_.massive.has_variation());
    choose_method(settings, census_of(state_.massive));
    validate(settings);
    require_contacts_in_box(settings, census_of(state_.massive).has_radii);
    settings.megno = megno;
    require_points(settings, forces_for(state_));
    state_.settings = settings;
    step_.forces.settings_changed();
    return event(Event::Kind::method_change,
                 say("the method becomes {}, with {} forces", name_of(settings.integrator),
                     name_of(settings.forces)));
  }

  template <class Control>  // Thrust, SetOrders or SetManual.
  Event operator()(const Control& change) const {
    return take_controls(state_, step_.log, command_.stamp, change);
  }

  Event operator()(const Script& script) const {
    state_.script = {.script = std::make_shared<const Script>(script),
                     .next_id = state_.script.next_id};
    step_.log.inbox.clear();
    return event(Event::Kind::script, say("the script {} starts", text::quote(script.name)));
  }

  Event operator()(const Signal& signal) const {
    if (!state_.script.script) throw InputError("there is no script to signal to");
    return event(Event::Kind::signal, verbatim(signal.text));
  }

 private:
  [[nodiscard]] Event event(Event::Kind kind, Message words) const {
    return {.kind = kind, .body = command_.subject(), .message = std::move(words)};
  }

  [[nodiscard]] Message name_at(const Slot& slot) const {
    return named(state_.group(slot).names()[slot.index]);
  }

  void require_free(const Slot& slot) const {
    if (follower_of(state_, state_.group(slot).ids()[slot.index]) != nullptr)
      throw InputError(say("{} follows the ephemeris", name_at(slot)));
  }

  [[nodiscard]] Vec3 from_orbit_frame(const Slot& slot, const Vec3& v) const {
    const Bodies& bodies = state_.group(slot);
    const auto parent = state_.massive.index_of(bodies.parents()[slot.index]);
    if (!parent) throw InputError(say("{} has no parent to orbit", name_at(slot)));
    const OrbitFrame frame(bodies.motion(slot.index) - motion_of_(*parent));
    if ((v.y != 0 || v.z != 0 ? frame.normal : frame.prograde) == Vec3{}) {
      throw InputError(say("the orbit of {} has no such direction", name_at(slot)));
    }
    return frame.to_space(v);
  }

  void warn_of_unused_parameters(const Body& body) const {
    const Forces forces = state_.settings.forces;
    const Forces wanted =
        body.parameters ? forces_for(*body.parameters, body.mass > 0) : Forces::newton;
    if (includes(forces, wanted)) return;
    step_.log.warn(no_body - 1,
                   say("the figures of {} have no effect under the forces {}; use the forces {}",
                       named(body.name), name_of(forces), name_of(forces | wanted)));
  }

  // Refuses to put a body where the pull would be infinite.
  void require_room(const Body& body, BodyId id) const {
    if (state_.settings.softening > 0) return;
    const Collisions outcome = state_.settings.collisions;
    const bool merges = outcome == Collisions::merge || outcome == Collisions::fragment ||
                        (body.mass == 0 && outcome != Collisions::off);
    const Bodies& massive = state_.massive;
    for (std::size_t i = 0; i < massive.size(); ++i) {
      if (massive.ids()[i] != id && motion_of_(i).position == body.motion.position &&
          !(merges && body.radius + massive.column(Bodies::radius)[i] > 0)) {
        throw InputError(say("{} is at the same position", name_at({true, i})));
      }
    }
  }

  void add(BodyId id, const Body& body) const {
    if (body.mass > 0) {
      book_in(state_, step_.forces, state_.massive.insert(id, body), body.mass);
    } else {
      const std::size_t i = state_.massless.insert(id, body);
      if (state_.settings.megno) seed_variation(state_.massless, i, 1);
    }
  }

  void remove(const Slot& slot) const {
    if (slot.massive) {
      book_out(state_, step_.forces, slot.index);
      Reparenting reparenting(state_);
      reparenting.remove(slot.index);
      reparenting.apply();
    }
    state_.group(slot).erase(std::array{slot.index});
    state_.prune_fleet();
  }

  const StepContext& step_;
  State& state_;
  const Queued& command_;
  FunctionRef<Motion(std::size_t)> motion_of_;
};

}  // namespace

bool splits_step(const State& state, const Queued& command) {
  if (const auto* spawn = std::get_if<Spawn>(&command.action)) return spawn->body.mass > 0;
  const auto* change = std::get_if<SetMass>(&command.action);
  const auto subject = command.subject();
  return !subject || state.massive.index_of(*subject) || (change != nullptr && change->mass > 0);
}

bool carry_out(const StepContext& step, const Queued& command,
               FunctionRef<Motion(std::size_t)> motion_of) {
  const Duration time = step.state.clock.time_at(command.stamp);  // Before a change of segment.
  try {
    step.log.emit(step.state, command.stamp,
                  std::visit(Executor(step, command, motion_of), command.action), time);
    return true;
  } catch (const InputError& error) {
    step.log.reject(step.state, command, error.message());
    return false;
  }
}

std::optional<BodyId> enqueue(State& state, const Command& command, bool scripted) {
  validate(command.action);
  Queued queued{.stamp = {}, .time = {}, .action = command.action, .scripted = scripted};
  if (const auto* time = std::get_if<Duration>(&command.when)) {
    if (!std::isfinite(time->tu + time->residue)) throw InputError("a time must be finite");
    queued.time = *time;
    queued.stamp = state.clock.stamp_at(*time).value_or(Stamp{last_step});
  } else {
    const Stamp stamp = std::get<Stamp>(command.when);
    const Stamp now = state.clock.now;
    if (!(stamp.fraction >= 0 && stamp.fraction < 1 && stamp >= now && stamp.step < last_step)) {
      throw InputError(say("step {} + {} is past or out of range; the world is at step {}",
                           stamp.step, stamp.fraction, now.step));
    }
    queued.stamp = {stamp.step, stamp.fraction + 0.0};
  }
  std::optional<BodyId> id;
  if (std::holds_alternative<Spawn>(command.action)) {
    BodyId& next = scripted ? state.script.next_id : state.next_id;
    if (next == (scripted ? first_fragment_id : first_scripted_id))
      throw InputError("all body ids have been used");
    id = queued.spawn_id = next++;
  }
  state.commands.push(std::move(queued));
  return id;
}

}  // namespace orrery
