// What the rest of Orrery may know of an integration method. Only integrate/ knows which is which.
#pragma once

#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "orrery/message.hpp"
#include "orrery/settings.hpp"

namespace orrery {

class Bodies;
class ForceModel;
class Method;
struct Osculating;
struct State;
class World;

// Why a method cannot follow some massive bodies, whatever its step.
struct Objection {
  BodyId body = 0;
  Message cause;
  bool refuses = false;  // Whether a new run is refused, and not just warned.
};

struct MethodInfo {
  Integrator id;
  std::string_view name;
  std::unique_ptr<Method> (*make)(State& state, ForceModel& forces) = nullptr;

  // A high order needs forces that are smooth in time, and the tree's jump as its cells change.
  bool allows_tree = false;
  // It resolves every encounter with Gauss-Radau substeps, so it takes a tolerance, and its test
  // particles cannot do without substeps.
  bool resolves_encounters = false;
  bool controls_error = false;  // Its error does not depend on the step.
  // Inside a step each body is on the parabola of its stored acceleration, and nothing else is
  // remembered. Test particles then take substeps only if they are asked to.
  bool follows_parabolas = false;
  bool relativity_as_potential = false;  // It needs the form that does not depend on velocities.
  bool takes_stride = false;
  bool is_smooth = false;  // Its paths have no kinks between steps, and it can follow an ephemeris.
  bool varies = false;     // It integrates the variational equations.
  bool serves_boxes = false;
  double least_tolerance = 1e-20;
  double most_tolerance = 1e-8;

  // How a step is picked where none is given: as this share of a time scale.
  enum class Pace {
    mean_motion,  // Of the quickest pair.
    pericentre,   // The same at its pericentre, or in its passage.
    about_star,   // The mean motion of the inner orbits about the heaviest body.
    crossing,     // The time in which a typical body crosses the whole system.
  };
  Pace pace = Pace::pericentre;
  double step_share = 1.0 / 256;

  // For warnings: the longest step, as a share of a pair's time scale, and of an orbit's about the
  // heaviest body; and how much shorter it must be for each unit of eccentricity, up to 0.2.
  double longest_step = 0.3;
  double longest_step_about_star = 0.3;
  double eccentricity_weight = 0;
  std::vector<Objection> (*objections)(const Bodies& massive) = nullptr;
  double (*mean_motion_error)(const Osculating& orbit, double dt) = nullptr;  // Relative.
};

// What the choice of a method knows of the massive bodies.
struct Census {
  std::size_t massive = 0;
  std::size_t semi_active = 0;
  double total_mass = 0;
  double heaviest = 0;
  double second_heaviest = 0;
  double hill_areas = 0;  // The sum of m^(2/3) over the ordinary bodies.
  bool has_radii = false;
  bool has_tight_pair = false;  // Known only below the count of a cluster.

  void add(double mass, bool is_semi_active);  // Ignores a massless body.
  [[nodiscard]] bool is_ruled() const;         // By one star.
  // About how many bodies share the mass that the two heaviest leave; zero if that is little.
  [[nodiscard]] double stars() const;
  [[nodiscard]] bool is_cluster() const;  // Many stars.
};
Census census_of(const Bodies& massive);
Census census_of(const std::vector<Body>& bodies);
Census census_of(const World& world);

// For `automatic`, facts that allow whatever it could choose.
const MethodInfo& method_info(Integrator integrator);
const MethodInfo& simplest_method();  // Kick, drift, kick: for sketches, and for teaching.
const MethodInfo& safest_method();    // Serves every scene at any step, so warnings recommend it.

// The names of those for which a fact has this value, joined with "or".
Message methods_with(bool MethodInfo::*fact, bool value = true);

bool is_left_open(Integrator integrator);  // Whether it is `automatic`.
// The method that the settings name or, for `automatic`, the one for these bodies.
const MethodInfo& method_for(const Settings& settings, const Census& census);
void choose_method(Settings& settings, const Census& census);  // Writes that choice into them.

// For a run that will take hours: the options of a quicker method, and what that gives up.
std::optional<std::string> quicker_way(const Settings& settings, const Census& census);

}  // namespace orrery
