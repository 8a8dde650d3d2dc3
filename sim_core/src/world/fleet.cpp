#include "world/fleet.hpp"

#include <fmt/core.h>

#include "craft/autopilot.hpp"
#include "craft/situation.hpp"
#include "orbit/osculating.hpp"
#include "text/words.hpp"
#include "world/forecast.hpp"

namespace orrery {
namespace {

std::string name_of(const State& state, BodyId craft) {
  return text::quote(state.massless.names()[state.massless.index_of(craft).value()]);
}

CraftState& craft_of(State& state, BodyId id) {
  CraftState* craft = find_craft(state.fleet, id);
  if (craft == nullptr) throw InputError(fmt::format("there is no craft {}", id));
  return *craft;
}

void interrupt(Simulation& sim, const Stamp& stamp, CraftState& craft) {
  craft.order.reset();
  if (stand_down(craft)) sim.emit(stamp, engine_event(sim.state, craft.id, Event::Kind::cutoff, 0));
}

Event change_hands(Simulation& sim, const Stamp& stamp, CraftState& craft, bool manual,
                   std::string words) {
  interrupt(sim, stamp, craft);
  craft.manual = manual;
  craft.reason = std::move(words);
  return {.kind = Event::Kind::orders,
          .body = craft.id,
          .text = name_of(sim.state, craft.id) + ' ' + craft.reason};
}

}  // namespace

void steer_fleet(Simulation& sim) {
  const ModelPredictor predictor(sim.state, sim.simd);
  std::vector<Event> events;
  for (CraftState& craft : sim.state.fleet) steer(sim.state, craft, predictor, events);
  for (Event& event : events) sim.emit(sim.state.clock.now, std::move(event));
}

void enlist(State& state, BodyId id, const Craft& craft) {
  CraftState& added =
      *state.fleet.emplace(std::ranges::lower_bound(state.fleet, id, {}, &CraftState::id));
  added.id = id;
  added.rocket.engine = craft.engine;
  added.orders = craft.orders;
}

Event take_controls(Simulation& sim, const Stamp& stamp, const Thrust& thrust) {
  State& state = sim.state;
  CraftState& craft = craft_of(state, thrust.body);
  const bool fires = thrust.delta_v != Vec3{};
  Manoeuvre burn{state.clock.time_at(stamp).tu, thrust.delta_v};
  if (fires && state.clock.dt < 0) throw InputError("engines do not run while time runs backward");
  if (fires && craft.rocket.engine.fuel_kg == 0)
    throw InputError(fmt::format("{} has no fuel", name_of(state, craft.id)));
  if (fires && thrust.frame == Burn::Frame::orbit) {
    burn.about = state.massless.parents()[state.massless.index_of(craft.id).value()];
    if (burn.about == no_body)
      throw InputError(fmt::format("{} has no parent to orbit", name_of(state, craft.id)));
  }
  Event event = change_hands(sim, stamp, craft, true, "is flown by hand");
  if (fires) craft.rocket.burns.push_back(burn);
  return event;
}

Event take_controls(Simulation& sim, const Stamp& stamp, const SetOrders& change) {
  CraftState& craft = craft_of(sim.state, change.body);
  craft.orders = change.orders;
  craft.ended = 0;
  return change_hands(sim, stamp, craft, false,
                      change.orders.empty() ? "has no orders" : "has new orders");
}

Event take_controls(Simulation& sim, const Stamp& stamp, const SetManual& change) {
  CraftState& craft = craft_of(sim.state, change.body);
  if (!craft.manual && !change.manual)
    throw InputError(fmt::format("{} is with its autopilot already", name_of(sim.state, craft.id)));
  return change_hands(sim, stamp, craft, change.manual,
                      change.manual ? "is flown by hand" : "is back with its autopilot");
}

void ground_fleet(Simulation& sim, const Stamp& stamp) {
  for (CraftState& craft : sim.state.fleet) interrupt(sim, stamp, craft);
}

void disturb_fleet(State& state) {
  for (CraftState& craft : state.fleet) craft.disturbed = true;
}

void prune_fleet(State& state) {
  std::erase_if(state.fleet,
                [&](const CraftState& craft) { return !state.massless.index_of(craft.id); });
}

CraftStatus status_of(const State& state, const CraftState& craft) {
  constexpr std::array phases{"starting", "searching",  "waiting", "aiming",
                              "cruising", "correcting", "shaping", "keeping",
                              "dodging",  "done",       "failed"};
  const Rocket& rocket = craft.rocket;
  const Plan& plan = craft.plan;
  const Performance engine(rocket.engine);
  CraftStatus status;
  status.craft = {rocket.engine, craft.orders};
  status.spent = rocket.spent;
  status.reserve = engine.reserve();
  status.manual = craft.manual;
  status.order = craft.order;
  status.phase = craft.manual ? "manual"
                 : craft.order || plan.phase >= Plan::Phase::done
                     ? phases.at(static_cast<std::size_t>(plan.phase))
                     : "idle";
  if (craft.order && craft.orders[*craft.order].goal.kind == Goal::Kind::coast)
    status.phase = "coasting";
  status.reason = craft.reason;
  status.burns = rocket.burns;
  if (plan.phase >= Plan::Phase::waiting && plan.phase <= Plan::Phase::correcting) {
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

Event engine_event(const State& state, BodyId craft, Event::Kind kind, double speed) {
  const std::string name = name_of(state, craft);
  return {.kind = kind,
          .body = craft,
          .speed = speed,
          .text = kind == Event::Kind::ignition
                      ? fmt::format("{} starts a burn of {}", name, speed_text(speed))
                  : kind == Event::Kind::dry ? fmt::format("{} runs out of fuel", name)
                                             : fmt::format("{} stops its engine", name)};
}

}  // namespace orrery
