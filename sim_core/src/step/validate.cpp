#include "step/validate.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "craft/orders.hpp"
#include "forces/added_forces.hpp"
#include "forces/force_list.hpp"
#include "math/finite.hpp"
#include "orrery/internal/methods.hpp"
#include "step/boundary.hpp"
#include "step/mission.hpp"
#include "text/words.hpp"

namespace orrery {
namespace {

void require_amount(const char* what, double value) {
  if (!(value >= 0 && std::isfinite(value))) {
    throw InputError(say("{} must be finite and not negative, got {}", what, value));
  }
}

void require_step(double dt) {
  if (dt == 0 || !std::isfinite(dt)) {
    throw InputError(say("dt must be finite and not zero, got {}", dt));
  }
}

void require_compatible(const Settings& settings) {
  const MethodInfo& method = method_info(settings.integrator);
  if (settings.gravity == Gravity::tree && !method.allows_tree) {
    throw InputError(
        say("the {} integrator needs forces that are smooth in time, and the tree's are not; use "
            "direct gravity, or the integrator {}",
            method.name, methods_with(&MethodInfo::allows_tree)));
  }
  if (settings.substeps == Substeps::off && method.resolves_encounters) {
    throw InputError(
        say("the {} integrator needs substeps to move massless bodies, so they cannot be off; {} "
            "can do without",
            method.name, methods_with(&MethodInfo::resolves_encounters, false)));
  }
  if (settings.substeps == Substeps::on && settings.gravity == Gravity::tree &&
      !method.resolves_encounters) {
    throw InputError(
        "substeps sum gravity directly at moments of their own, so they cannot use the tree");
  }
  if (settings.megno && !method.varies) {
    throw InputError(say("the {} integrator has no variational equations; use {}", method.name,
                         methods_with(&MethodInfo::varies)));
  }
  if (settings.megno && settings.gravity == Gravity::tree)
    throw InputError("the variational equations need direct gravity");
  if (!settings.ephemeris.empty() && !method.is_smooth) {
    throw InputError(say("the {} integrator cannot follow an ephemeris; use {}", method.name,
                         methods_with(&MethodInfo::is_smooth)));
  }
  if (!settings.ephemeris.empty() && (settings.megno || settings.boundary != Boundary::open))
    throw InputError("an ephemeris allows neither variations nor a box");
  validate_box(settings);
  require_points(settings, Forces::newton);
}

void validate(const ForceParameters& parameters) {
  require_amount("j_radius", parameters.zonal_radius);
  require_amount("beta", parameters.beta);
  if (!(std::abs(norm(parameters.pole) - 1) < 1e-12))
    throw InputError("the pole must be a unit vector");
  for (const ForceParameter& one : force_parameters()) {
    if (!std::isfinite(one.of(parameters))) throw InputError(say("{} must be finite", one.key));
  }
  if (parameters.zonal != ForceParameters{}.zonal && parameters.zonal_radius == 0) {
    throw InputError("zonal terms need a radius");
  }
  if (!(parameters.outgassing.r0 > 0)) throw InputError("r0 must be above zero");
  const auto is_zero = [](double j) { return j == 0; };
  if (parameters.lumped &&
      (parameters.zonal[0] == 0 ||
       !std::all_of(parameters.zonal.begin() + 1, parameters.zonal.end(), is_zero))) {
    throw InputError("a lumped body needs j2, and has no higher terms");
  }
}

}  // namespace

// Each walk up the parents marks its trail, and stops at an older one.
std::optional<std::size_t> own_ancestor(std::size_t count, ParentOf parent_of) {
  const std::size_t none = count;
  std::vector<std::size_t> trail(count, none);
  for (std::size_t first = 0; first < count; ++first) {
    std::size_t at = first;
    for (; at != none && trail[at] == none; at = parent_of(at).value_or(none)) trail[at] = first;
    if (at != none && trail[at] == first) return at;
  }
  return std::nullopt;
}

void require_points(const Settings& settings, Forces given) {
  const Forces forces =
      needing_points(settings.forces == Forces::automatic ? given : settings.forces);
  if (settings.softening > 0 && forces != Forces::newton) {
    throw InputError(
        say("the forces \"{}\" correct the pull of point masses, so they cannot be used "
            "with softening; "
            "use a softening of 0, or the forces \"newton\"",
            name_of(forces)));
  }
}

void validate(const Settings& settings) {
  require_compatible(settings);
  require_amount("the restitution's speed", settings.restitution_speed);
  require_amount("the stride", settings.stride);
  require_amount("the least mass of a fragment", settings.min_fragment_mass);
  const MethodInfo& method = method_info(settings.integrator);
  if (settings.tolerance != 0 && !(settings.tolerance >= method.least_tolerance &&
                                   settings.tolerance <= method.most_tolerance)) {
    throw InputError(say("the tolerance of {} must be from {:g} to {:g}, got {}", method.name,
                         method.least_tolerance, method.most_tolerance, settings.tolerance));
  }
  for (const Watch& watch : settings.watches) {
    require_amount("the distance of a watch", watch.within);
    if (watch.body == watch.other) throw InputError("a watch needs two different bodies");
  }
  if (settings.added_forces.size() > Force::most)
    throw InputError(say("a scene has at most {} added forces", Force::most));
  for (const Force& force : settings.added_forces) validate(force);
  require_step(settings.dt);
  require_amount("softening", settings.softening);
  if (!std::isfinite(settings.softening * settings.softening)) {
    throw InputError(say("a softening of {} au is too large", settings.softening));
  }
  require_amount("escape radius", settings.escape_radius);
  for (const auto& [name, value] :
       {std::pair("theta", settings.theta), {"restitution", settings.restitution}}) {
    if (!(value >= 0 && value <= 1)) {
      throw InputError(say("{} must be from 0 to 1, got {}", name, value));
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
    if (body.parameters) validate(*body.parameters);
    if (body.semi_active && body.parameters && body.parameters->zonal != ForceParameters{}.zonal)
      throw InputError("a semi-active body is a point mass, and has no zonal terms");
  } catch (const InputError& error) {
    throw InputError(say("body {}: {}", named(body.name), error.message()));
  }
}

void validate(std::span<const Body> bodies) {
  if (bodies.size() >= first_scripted_id) throw InputError("there are too many bodies");
  for (const Body& body : bodies) {
    validate(body);
    if (body.parent && (*body.parent >= bodies.size() || bodies[*body.parent].mass == 0)) {
      throw InputError(say("the parent of {} must be a body with mass", named(body.name)));
    }
  }
  if (const auto i = own_ancestor(bodies.size(), [&](std::size_t k) { return bodies[k].parent; }))
    throw InputError(say("{} is its own ancestor", named(bodies[*i].name)));
}

void validate(const Craft& craft) {
  const Engine& engine = craft.engine;
  require_amount("the fuel", engine.fuel_kg);
  for (const auto& [name, value] : {std::pair("the dry mass", engine.dry_kg),
                                    {"the thrust", engine.thrust_n},
                                    {"the specific impulse", engine.isp_s}}) {
    if (!(value >= 1e-12 && value <= 1e15))
      throw InputError(say("{} must be from 1e-12 to 1e15, got {}", name, value));
  }
  if (engine.fuel_kg > 1e6 * engine.dry_kg)
    throw InputError("the fuel must be at most a million times the dry mass");
  validate(craft.orders);
}

void validate(const std::vector<Order>& orders) {
  if (orders.size() > most_orders)
    throw InputError(say("a craft takes at most {} orders", most_orders));
  for (const Order& order : orders) validate(order);
}

void validate(const Action& action) {
  if (const auto* spawn = std::get_if<Spawn>(&action)) {
    validate(spawn->body);
    require_used(spawn->body);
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
      throw InputError(say("{}: a script has at most {} MiB", script->name, largest_script_mib));
    mission::check(*script);
  }
  if (const auto* change = std::get_if<SetState>(&action)) {
    require_amount("radius", change->radius.value_or(0));
    if (!is_finite(Motion{change->position.value_or(Vec3{}), change->velocity.value_or(Vec3{})}))
      throw InputError("position and velocity must be finite");
  }
  if (const auto* change = std::get_if<SetMass>(&action)) require_amount("mass", change->mass);
  if (const auto* change = std::get_if<SetMethod>(&action);
      change != nullptr && change->forces &&
      parse_choice<Forces>(name_of(*change->forces)) != change->forces)
    throw InputError("there are no such forces");
  if (const auto* change = std::get_if<SetStep>(&action)) require_step(change->dt);
  if (const auto* burn = std::get_if<Burn>(&action); burn != nullptr && !is_finite(burn->delta_v)) {
    throw InputError("a burn must be finite");
  }
}

void validate_accelerations(const State& state) {
  for (const Bodies* bodies : {&state.massive, &state.massless}) {
    for (std::size_t i = 0; i < bodies->size(); ++i) {
      if (is_finite(bodies->vectors(Bodies::acceleration).get(i))) continue;
      const Message name = named(bodies->names()[i]);
      for (std::size_t j = 0; j < state.massive.size(); ++j) {
        if (state.massive.ids()[j] != bodies->ids()[i] &&
            state.massive.motion(j).position == bodies->motion(i).position) {
          throw InputError(
              say("{} and {} are at the same position; move one, give them a radius so that they "
                  "merge, or use softening",
                  name, named(state.massive.names()[j])));
        }
      }
      throw InputError(say("the pull on {} is outside the range of a double", name));
    }
  }
}

}  // namespace orrery
