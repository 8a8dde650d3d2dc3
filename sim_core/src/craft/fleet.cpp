#include "craft/fleet.hpp"

#include "craft/pilot.hpp"
#include "orbit/osculating.hpp"
#include "substep/engine.hpp"
#include "substep/substepper.hpp"

namespace orrery {
namespace {

constexpr const char* no_orders = "has no orders";
constexpr const char* new_orders = "has new orders";
constexpr const char* handed_back = "is back with its autopilot";

// The plan is that of the old orders until the autopilot next decides, at the end of the step.
const char* phase_of(const CraftState& craft) {
  constexpr std::array phases{"starting", "searching",  "waiting", "aiming",
                              "cruising", "correcting", "shaping", "keeping",
                              "dodging",  "done",       "failed"};
  if (craft.manual) return "manual";
  if (craft.order && craft.orders[*craft.order].goal.kind == Goal::Kind::coast) return "coasting";
  if (!craft.order) {
    const std::string& latest = craft.reason.words;
    const bool has_work =
        std::ranges::count(
            std::span(craft.orders).subspan(std::min(craft.ended, craft.orders.size())),
            Order::If::always, &Order::condition) > 0;
    if (latest == new_orders || latest == handed_back) return has_work ? "starting" : "idle";
    if (latest == no_orders || craft.plan.phase < Plan::Phase::done) return "idle";
  }
  return phases.at(static_cast<std::size_t>(craft.plan.phase));
}

Message name_of(const State& state, BodyId craft) {
  return named(state.massless.names()[state.massless.index_of(craft).value()]);
}

CraftState& craft_of(State& state, BodyId id) {
  CraftState* craft = find_craft(state.fleet, id);
  if (craft == nullptr) throw InputError(say("there is no craft {}", id));
  return *craft;
}

void interrupt(State& state, EventLog& log, const Stamp& stamp, CraftState& craft) {
  craft.order.reset();
  if (stand_down(craft)) log.emit(state, stamp, engine_event(state, craft.id, Event::Kind::cutoff));
}

Event change_hands(State& state, EventLog& log, const Stamp& stamp, CraftState& craft, bool manual,
                   const char* words) {
  interrupt(state, log, stamp, craft);
  craft.manual = manual;
  craft.reason = say(words);
  return {.kind = Event::Kind::orders,
          .body = craft.id,
          .message = say("{} {}", name_of(state, craft.id), craft.reason)};
}

}  // namespace

void steer_fleet(State& state, EventLog& log, Simd simd) {
  std::vector<Event> events;
  for (CraftState& craft : state.fleet) steer(state, craft, simd, events);
  for (Event& event : events) log.emit(state, state.clock.now, std::move(event));
}

void enlist(State& state, BodyId id, const Craft& craft) {
  const auto place = std::ranges::lower_bound(state.fleet, id, {}, &CraftState::id);
  CraftState& added = *state.fleet.emplace(place);
  added.id = id;
  added.rocket.engine = craft.engine;
  added.orders = craft.orders;
}

Event take_controls(State& state, EventLog& log, const Stamp& stamp, const Thrust& thrust) {
  CraftState& craft = craft_of(state, thrust.body);
  const bool fires = thrust.delta_v != Vec3{};
  Manoeuvre burn{state.clock.time_at(stamp).tu, thrust.delta_v};
  if (fires && state.clock.dt < 0) throw InputError("engines do not run while time runs backward");
  if (fires && craft.rocket.engine.fuel_kg == 0)
    throw InputError(say("{} has no fuel", name_of(state, craft.id)));
  if (fires && thrust.frame == Burn::Frame::orbit) {
    burn.about = state.massless.parents()[state.massless.index_of(craft.id).value()];
    if (burn.about == no_body)
      throw InputError(say("{} has no parent to orbit", name_of(state, craft.id)));
  }
  Event event = change_hands(state, log, stamp, craft, true, "is flown by hand");
  if (fires) craft.rocket.burns.push_back(burn);
  return event;
}

Event take_controls(State& state, EventLog& log, const Stamp& stamp, const SetOrders& change) {
  CraftState& craft = craft_of(state, change.body);
  craft.orders = change.orders;
  craft.ended = 0;
  return change_hands(state, log, stamp, craft, false,
                      change.orders.empty() ? no_orders : new_orders);
}

Event take_controls(State& state, EventLog& log, const Stamp& stamp, const SetManual& change) {
  CraftState& craft = craft_of(state, change.body);
  if (!craft.manual && !change.manual)
    throw InputError(say("{} is with its autopilot already", name_of(state, craft.id)));
  return change_hands(state, log, stamp, craft, change.manual,
                      change.manual ? "is flown by hand" : handed_back);
}

void ground_fleet(State& state, EventLog& log, const Stamp& stamp) {
  for (CraftState& craft : state.fleet) interrupt(state, log, stamp, craft);
}

CraftStatus status_of(const State& state, const CraftState& craft) {
  const Rocket& rocket = craft.rocket;
  const Plan& plan = craft.plan;
  const Performance engine(rocket.engine);
  CraftStatus status;
  status.craft = {rocket.engine, craft.orders};
  status.spent = rocket.spent;
  status.reserve = engine.reserve();
  status.manual = craft.manual;
  status.order = craft.order;
  status.phase = phase_of(craft);
  status.reason = craft.reason.english();
  status.decision = craft.reason;
  status.burns = rocket.burns;
  if (craft.order && plan.phase >= Plan::Phase::waiting && plan.phase <= Plan::Phase::correcting) {
    status.leaving = plan.leaving;
    status.arriving = plan.arriving;
  }
  if (!rocket.cutoff_kg) return status;
  const Manoeuvre& burn = rocket.burns.front();
  status.thrust = engine.acceleration() * unit(burn.delta_v);
  if (const auto about = state.massive.index_of(burn.about.value_or(no_body))) {
    const Motion own = state.massless.motion(state.massless.index_of(craft.id).value());
    status.thrust = OrbitFrame(own - state.massive.motion(*about)).to_space(status.thrust);
  }
  return status;
}

}  // namespace orrery
