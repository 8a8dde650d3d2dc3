#include "world/actions.hpp"

#include <fmt/core.h>

#include <array>

#include "math/finite.hpp"
#include "orbit/osculating.hpp"
#include "orrery/units.hpp"
#include "text/words.hpp"
#include "world/family.hpp"
#include "world/fleet.hpp"
#include "world/totals.hpp"
#include "world/validate.hpp"

namespace orrery {
namespace {

// Each action returns its event, or throws InputError, before changing anything, with the reason
// why it cannot be done.
class Executor {
 public:
  Executor(Simulation& sim, const Queued& command, FunctionRef<Motion(std::size_t)> motion_of)
      : sim_(sim), state_(sim.state), command_(command), motion_of_(motion_of) {}

  Event operator()(const Spawn& spawn) const {
    Body body = spawn.body;
    if (body.parent) {
      const auto parent = state_.massive.index_of(*body.parent);
      if (!parent) throw InputError(fmt::format("there is no massive body {}", *body.parent));
      if (spawn.relative) body.motion = motion_of_(*parent) + body.motion;
    }
    if (!is_finite(body.motion)) throw InputError("its state would not be finite");
    require_room(body, command_.spawn_id);
    add(command_.spawn_id, body);
    if (spawn.craft) enlist(state_, command_.spawn_id, *spawn.craft);
    return event(Event::Kind::spawn, fmt::format("{} appears", text::quote(body.name)));
  }

  Event operator()(const Delete& removal) const {
    const Slot slot = slot_of(removal.body);
    Event done = event(Event::Kind::removal, fmt::format("{} is deleted", name_at(slot)));
    sim_.remember_name(removal.body);
    remove(slot);
    return done;
  }

  Event operator()(const SetMass& change) const {
    const Slot slot = slot_of(change.body);
    if (find_craft(state_.fleet, change.body) != nullptr)
      throw InputError(fmt::format("{} is a craft, and pulls on nothing", name_at(slot)));
    Event done = event(Event::Kind::mass_change,
                       fmt::format("the mass of {} becomes {} msun", name_at(slot), change.mass));
    if (slot.massive != (change.mass > 0)) {
      Body body = state_.group(slot).body(slot.index);
      body.mass = change.mass;
      require_room(body, change.body);
      remove(slot);
      add(change.body, body);
    } else if (slot.massive) {
      book_out(sim_, slot.index);
      book_in(sim_, slot.index, change.mass);
    }
    return done;
  }

  Event operator()(const Burn& burn) const {
    const Slot slot = slot_of(burn.body);
    Bodies& bodies = state_.group(slot);
    const Vec3 delta_v =
        burn.frame == Burn::Frame::orbit ? from_orbit_frame(slot, burn.delta_v) : burn.delta_v;
    const Vec3 velocity = bodies.motion(slot.index).velocity + delta_v;
    if (!is_finite(velocity)) throw InputError("its state would not be finite");
    const double mass = bodies.column(Bodies::mass)[slot.index];
    if (slot.massive) book_out(sim_, slot.index);
    bodies.vectors(Bodies::velocity).set(slot.index, velocity);
    if (slot.massive) book_in(sim_, slot.index, mass);
    if (CraftState* craft = find_craft(state_.fleet, burn.body)) craft->disturbed = true;
    const double speed = norm(burn.delta_v);
    Event done = event(Event::Kind::burn, fmt::format("{} burns {:.6g} km/s", name_at(slot),
                                                      speed * units::speed_km_s));
    done.speed = speed;
    return done;
  }

  Event operator()(const SetStep& change) const {
    if (change.dt < 0) ground_fleet(sim_, command_.stamp);
    state_.clock.change_step(change.dt);
    state_.commands.restamp(state_.clock, command_.stamp);
    return event(Event::Kind::step_change,
                 fmt::format("the step becomes {}", to_string(Duration{change.dt})));
  }

  Event operator()(const SetMethod& change) const {
    Settings settings = state_.settings;
    settings.integrator = change.integrator.value_or(settings.integrator);
    settings.forces = change.forces.value_or(settings.forces);
    validate(settings);
    sim_.gravity.change_method(state_.settings = settings);
    return event(Event::Kind::method_change,
                 fmt::format("the method becomes {}, with {} forces", name_of(settings.integrator),
                             name_of(settings.forces)));
  }

  Event operator()(const Thrust& thrust) const {
    return take_controls(sim_, command_.stamp, thrust);
  }
  Event operator()(const SetOrders& change) const {
    return take_controls(sim_, command_.stamp, change);
  }
  Event operator()(const SetManual& change) const {
    return take_controls(sim_, command_.stamp, change);
  }

  Event operator()(const Script& script) const {
    state_.script = {.script = std::make_shared<const Script>(script),
                     .next_id = state_.script.next_id};
    sim_.inbox.clear();
    return event(Event::Kind::script,
                 fmt::format("the script {} starts", text::quote(script.name)));
  }

  Event operator()(const Signal& signal) const {
    if (!state_.script.script) throw InputError("there is no script to signal to");
    return event(Event::Kind::signal, signal.text);
  }

 private:
  [[nodiscard]] Event event(Event::Kind kind, std::string words) const {
    return {.kind = kind, .body = subject_of(command_), .text = std::move(words)};
  }

  [[nodiscard]] Slot slot_of(BodyId id) const {
    const auto slot = state_.find(id);
    if (!slot) throw InputError(fmt::format("there is no body {}", id));
    return *slot;
  }

  [[nodiscard]] std::string name_at(const Slot& slot) const {
    return text::quote(state_.group(slot).names()[slot.index]);
  }

  [[nodiscard]] Vec3 from_orbit_frame(const Slot& slot, const Vec3& v) const {
    const Bodies& bodies = state_.group(slot);
    const auto parent = state_.massive.index_of(bodies.parents()[slot.index]);
    if (!parent) throw InputError(fmt::format("{} has no parent to orbit", name_at(slot)));
    const OrbitFrame frame(bodies.motion(slot.index) - motion_of_(*parent));
    if ((v.y != 0 || v.z != 0 ? frame.normal : frame.prograde) == Vec3{}) {
      throw InputError(fmt::format("the orbit of {} has no such direction", name_at(slot)));
    }
    return frame.to_space(v);
  }

  // Refuses to put a body where the pull would be infinite.
  void require_room(const Body& body, BodyId id) const {
    if (state_.settings.softening > 0) return;
    const Collisions outcome = state_.settings.collisions;
    const bool merges =
        outcome == Collisions::merge || (body.mass == 0 && outcome != Collisions::off);
    const Bodies& massive = state_.massive;
    for (std::size_t i = 0; i < massive.size(); ++i) {
      if (massive.ids()[i] != id && motion_of_(i).position == body.motion.position &&
          !(merges && body.radius + massive.column(Bodies::radius)[i] > 0)) {
        throw InputError(fmt::format("{} is at the same position", name_at({true, i})));
      }
    }
  }

  void add(BodyId id, const Body& body) const {
    if (body.mass > 0) {
      book_in(sim_, state_.massive.insert(id, body), body.mass);
    } else {
      state_.massless.insert(id, body);
    }
  }

  void remove(const Slot& slot) const {
    if (slot.massive) {
      book_out(sim_, slot.index);
      Succession succession(state_);
      succession.remove(slot.index);
      succession.apply();
    }
    state_.group(slot).erase(std::array{slot.index});
    prune_fleet(state_);
  }

  Simulation& sim_;
  State& state_;
  const Queued& command_;
  FunctionRef<Motion(std::size_t)> motion_of_;
};

}  // namespace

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
      throw InputError(fmt::format("step {} + {} is past or out of range; the world is at step {}",
                                   stamp.step, stamp.fraction, now.step));
    }
    queued.stamp = {stamp.step, stamp.fraction + 0.0};
  }
  std::optional<BodyId> id;
  if (std::holds_alternative<Spawn>(command.action)) {
    BodyId& next = scripted ? state.script.next_id : state.next_id;
    if (next == (scripted ? no_body : first_scripted_id))
      throw InputError("all body ids have been used");
    id = queued.spawn_id = next++;
  }
  state.commands.push(std::move(queued));
  return id;
}

std::optional<BodyId> subject_of(const Queued& command) {
  return std::visit(
      [&]<class Kind>(const Kind& action) -> std::optional<BodyId> {
        if constexpr (std::is_same_v<Kind, Spawn>) {
          return command.spawn_id;
        } else if constexpr (requires { action.body; }) {
          return action.body;
        }
        return std::nullopt;
      },
      command.action);
}

bool splits_step(const State& state, const Queued& command) {
  if (const auto* spawn = std::get_if<Spawn>(&command.action)) return spawn->body.mass > 0;
  const auto* change = std::get_if<SetMass>(&command.action);
  const auto subject = subject_of(command);
  return !subject || state.massive.index_of(*subject) || (change != nullptr && change->mass > 0);
}

bool carry_out(Simulation& sim, const Queued& command, FunctionRef<Motion(std::size_t)> motion_of) {
  const Duration time = sim.state.clock.time_at(command.stamp);  // Before a change of segment.
  try {
    sim.emit(command.stamp, time, std::visit(Executor(sim, command, motion_of), command.action));
    return true;
  } catch (const InputError& error) {
    reject(sim, command, error.what());
    return false;
  }
}

void reject(Simulation& sim, const Queued& command, std::string_view reason) {
  sim.emit(command.stamp, {.kind = Event::Kind::rejection,
                           .body = subject_of(command),
                           .text = fmt::format("a command is rejected: {}", reason)});
}

}  // namespace orrery
