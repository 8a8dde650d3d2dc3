#include "world/validate.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <vector>

#include "craft/orders.hpp"
#include "gravity/solver.hpp"
#include "math/finite.hpp"
#include "text/words.hpp"
#include "world/mission.hpp"

namespace orrery {
namespace {

void require_amount(std::string_view what, double value) {
  if (!(value >= 0 && std::isfinite(value))) {
    throw InputError(fmt::format("{} must be finite and not negative, got {}", what, value));
  }
}

void require_step(double dt) {
  if (dt == 0 || !std::isfinite(dt)) {
    throw InputError(fmt::format("dt must be finite and not zero, got {}", dt));
  }
}

void require_no_cycle(std::span<const Body> bodies) {
  // Each walk up the parents marks its trail, and stops at an older one.
  std::vector<BodyId> trail(bodies.size(), no_body);
  for (BodyId first = 0; first < bodies.size(); ++first) {
    BodyId at = first;
    for (; at != no_body && trail[at] == no_body; at = bodies[at].parent.value_or(no_body)) {
      trail[at] = first;
    }
    if (at != no_body && trail[at] == first) {
      throw InputError(fmt::format("{} is its own ancestor", text::quote(bodies[at].name)));
    }
  }
}

void require_compatible(const Settings& settings) {
  const std::string_view integrator = name_of(settings.integrator);
  if (settings.gravity == Gravity::tree && !allows_tree(settings.integrator)) {
    throw InputError(fmt::format(
        "the {} integrator needs forces that are smooth in time, and the tree's are not; use "
        "direct gravity, or the integrator verlet or wh",
        integrator));
  }
  if (settings.substeps == Substeps::off && !allows_tree(settings.integrator)) {
    throw InputError(fmt::format(
        "the {} integrator needs substeps to move massless bodies, so they cannot be off",
        integrator));
  }
  if (settings.substeps == Substeps::on && settings.gravity == Gravity::tree) {
    throw InputError(
        "substeps sum gravity directly at moments of their own, so they cannot use the tree");
  }
  if (settings.softening > 0 && settings.forces != Forces::newton) {
    throw InputError(fmt::format(
        "the forces \"{}\" correct the pull of point masses, so they cannot be used with softening",
        name_of(settings.forces)));
  }
}

void validate(const Traits& traits) {
  require_amount("j_radius", traits.zonal_radius);
  require_amount("beta", traits.beta);
  if (!(std::abs(norm(traits.pole) - 1) < 1e-12))
    throw InputError("the pole must be a unit vector");
  if (!is_finite(traits.push) ||
      !std::ranges::all_of(traits.zonal, [](double j) { return std::isfinite(j); })) {
    throw InputError("the zonal terms and the pushes must be finite");
  }
  if (traits.zonal != Traits{}.zonal && traits.zonal_radius == 0) {
    throw InputError("zonal terms need a radius");
  }
}

}  // namespace

void validate(const Settings& settings) {
  require_compatible(settings);
  for (const Watch& watch : settings.watches) {
    require_amount("the distance of a watch", watch.within);
    if (watch.body == watch.other) throw InputError("a watch needs two different bodies");
  }
  require_step(settings.dt);
  require_amount("softening", settings.softening);
  if (!std::isfinite(settings.softening * settings.softening)) {
    throw InputError(fmt::format("a softening of {} au is too large", settings.softening));
  }
  require_amount("escape radius", settings.escape_radius);
  for (const auto& [name, value] :
       {std::pair("theta", settings.theta), {"restitution", settings.restitution}}) {
    if (!(value >= 0 && value <= 1)) {
      throw InputError(fmt::format("{} must be from 0 to 1, got {}", name, value));
    }
  }
  if (!std::isfinite(settings.epoch.jd + settings.epoch.residue)) {
    throw InputError("the epoch must be finite");
  }
}

void validate(const Body& body) {
  try {
    require_amount("mass", body.mass);
    require_amount("radius", body.radius);
    if (!is_finite(body.motion)) throw InputError("position and velocity must be finite");
    if (body.traits) validate(*body.traits);
  } catch (const InputError& error) {
    throw InputError(fmt::format("body {}: {}", text::quote(body.name), error.what()));
  }
}

void validate(std::span<const Body> bodies) {
  if (bodies.size() >= first_scripted_id) throw InputError("there are too many bodies");
  for (const Body& body : bodies) {
    validate(body);
    if (body.parent && (*body.parent >= bodies.size() || bodies[*body.parent].mass == 0)) {
      throw InputError(
          fmt::format("the parent of {} must be a body with mass", text::quote(body.name)));
    }
  }
  require_no_cycle(bodies);
}

void validate(const Craft& craft) {
  const Engine& engine = craft.engine;
  require_amount("the fuel", engine.fuel_kg);
  for (const auto& [name, value] : {std::pair("the dry mass", engine.dry_kg),
                                    {"the thrust", engine.thrust_n},
                                    {"the specific impulse", engine.isp_s}}) {
    if (!(value >= 1e-12 && value <= 1e15))
      throw InputError(fmt::format("{} must be from 1e-12 to 1e15, got {}", name, value));
  }
  if (engine.fuel_kg > 1e6 * engine.dry_kg)
    throw InputError("the fuel must be at most a million times the dry mass");
  validate(craft.orders);
}

void validate(const std::vector<Order>& orders) {
  if (orders.size() > most_orders)
    throw InputError(fmt::format("a craft takes at most {} orders", most_orders));
  for (const Order& order : orders) validate(order);
}

void validate(const Action& action) {
  if (const auto* spawn = std::get_if<Spawn>(&action)) {
    validate(spawn->body);
    if (spawn->relative && !spawn->body.parent) throw InputError("a relative spawn needs a parent");
    if (spawn->craft && spawn->body.mass > 0)
      throw InputError("a craft pulls on nothing: give it a dry mass and fuel, and no mass");
    if (spawn->craft) validate(*spawn->craft);
  }
  if (const auto* change = std::get_if<SetOrders>(&action)) validate(change->orders);
  if (const auto* thrust = std::get_if<Thrust>(&action);
      thrust != nullptr && !std::isfinite(norm(thrust->delta_v)))
    throw InputError("a burn must be finite");
  if (const auto* signal = std::get_if<Signal>(&action);
      signal != nullptr && signal->text.size() > ScriptState::longest_text)
    throw InputError("the signal is too long");
  if (const auto* script = std::get_if<Script>(&action)) {
    if (script->source.size() > largest_script_mib << 20)
      throw InputError(
          fmt::format("{}: a script has at most {} MiB", script->name, largest_script_mib));
    mission::check(*script);
  }
  if (const auto* change = std::get_if<SetMass>(&action)) require_amount("mass", change->mass);
  if (const auto* change = std::get_if<SetStep>(&action)) require_step(change->dt);
  if (const auto* burn = std::get_if<Burn>(&action); burn != nullptr && !is_finite(burn->delta_v)) {
    throw InputError("a burn must be finite");
  }
}

void validate_accelerations(const State& state) {
  for (const Bodies* bodies : {&state.massive, &state.massless}) {
    for (std::size_t i = 0; i < bodies->size(); ++i) {
      if (is_finite(bodies->vectors(Bodies::acceleration).get(i))) continue;
      const std::string name = text::quote(bodies->names()[i]);
      for (std::size_t j = 0; j < state.massive.size(); ++j) {
        if (state.massive.ids()[j] != bodies->ids()[i] &&
            state.massive.motion(j).position == bodies->motion(i).position) {
          throw InputError(fmt::format(
              "{} and {} are at the same position; move one, give them a radius so that they "
              "merge, or use softening",
              name, text::quote(state.massive.names()[j])));
        }
      }
      throw InputError(fmt::format("the pull on {} is outside the range of a double", name));
    }
  }
}

}  // namespace orrery
