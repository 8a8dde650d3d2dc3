// Commands are the only way to change a world, and events tell what happened in it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>

#include "orrery/body.hpp"
#include "orrery/settings.hpp"
#include "orrery/time.hpp"

namespace orrery {

/// A moment in a run: a number of whole steps, and a fraction in [0, 1) of the next one.
struct Stamp {
  std::int64_t step = 0;
  double fraction = 0;
  friend auto operator<=>(const Stamp&, const Stamp&) = default;
};

struct Spawn {
  Body body;
  bool relative = false;  ///< The body's motion is relative to its parent's at that moment.
};

struct Delete {
  BodyId body = 0;
};

struct SetMass {
  BodyId body = 0;
  double mass = 0;
};

/// An instant change of velocity, au/tu.
struct Burn {
  enum class Frame {
    inertial,
    orbit,  ///< About the parent: x is prograde, y is the orbit's normal, z is x cross y (outward).
  };
  BodyId body = 0;
  Vec3 delta_v;
  Frame frame = Frame::inertial;
};

/// Changes the step's length or, by its sign, the direction of time. Inside a step, ends that step.
struct SetStep {
  double dt = 0;
};

/// Changes the integrator, the forces or both.
struct SetMethod {
  std::optional<Integrator> integrator{};
  std::optional<Forces> forces{};
};

using Action = std::variant<Spawn, Delete, SetMass, Burn, SetStep, SetMethod>;

struct Command {
  /// A stamp, or a time from the epoch. A time acts when the world first reaches it.
  std::variant<Stamp, Duration> when;
  Action action;
};

struct Event {
  enum class Kind {
    spawn,
    removal,
    mass_change,
    burn,
    step_change,
    rejection,
    merge,
    bounce,
    halt,
    escape,
    method_change,
    approach,
    pericentre,
    apocentre,
    eclipse
  };
  Kind kind = Kind::spawn;
  Stamp stamp{};
  Duration time{};                ///< From the epoch.
  std::optional<BodyId> body{};   ///< In a merge, the survivor.
  std::optional<BodyId> other{};  ///< The second body of a collision or a watch.
  double speed = 0;               ///< Of the impact, burn, escape or passage, au/tu.
  double distance = 0;            ///< Of a passage, or of a shadow's axis from the centre; au.
  std::string text{};             ///< The event in plain words, with the bodies' names.
};

}  // namespace orrery
