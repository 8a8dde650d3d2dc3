// Commands are the only way to change a world, and events tell what happened in it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>

#include "orrery/body.hpp"
#include "orrery/craft.hpp"
#include "orrery/message.hpp"
#include "orrery/settings.hpp"
#include "orrery/time.hpp"

namespace orrery {

/// A moment in a run: a number of whole steps, and a fraction in [0, 1) of the next one.
struct Stamp {
  std::int64_t step = 0;
  double fraction = 0;
  [[gnu::always_inline]] friend auto operator<=>(const Stamp&, const Stamp&) = default;
};

struct Spawn {
  Body body;
  bool relative = false;         ///< The body's motion is relative to its parent's at that moment.
  std::optional<Craft> craft{};  ///< For a massless body.
};

struct Delete {
  BodyId body = 0;
};

struct SetMass {
  BodyId body = 0;
  double mass = 0;
};

/// An instant change of velocity, au/tu. It costs a craft no fuel.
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

/// Takes a craft over, and runs its engine until it has given this much. Zero stops the engine.
struct Thrust {
  BodyId body = 0;
  Vec3 delta_v;
  Burn::Frame frame = Burn::Frame::inertial;
};

/// Replaces a craft's orders, and hands it to its autopilot.
struct SetOrders {
  BodyId body = 0;
  std::vector<Order> orders;
};

/// Takes a craft over, or hands it back.
struct SetManual {
  BodyId body = 0;
  bool manual = true;
};

/// Starts a Lua mission, in place of any other.
struct Script {
  std::string name;  ///< For messages.
  std::string source;
};

/// The bodies that scripts spawn take their ids from here.
inline constexpr BodyId first_scripted_id = 3'000'000'000;
/// And the fragments of collisions from this one.
inline constexpr BodyId first_fragment_id = 4'000'000'000;

/// Words for the script, which answers at once. Inside a step, it splits that step.
struct Signal {
  std::string text;
};

/// Puts a body elsewhere, or gives it another velocity or radius. All are absolute.
struct SetState {
  BodyId body = 0;
  std::optional<Vec3> position{};
  std::optional<Vec3> velocity{};
  std::optional<double> radius{};
};

using Action = std::variant<Spawn, Delete, SetMass, Burn, SetStep, SetMethod, Thrust, SetOrders,
                            SetManual, Script, Signal, SetState>;

struct Command {
  /// A stamp, or a time from the epoch. A time acts when the world first reaches it.
  std::variant<Stamp, Duration> when;
  Action action;
};

/// Where a passing body would cross the plane through a planet that is normal to its incoming
/// asymptote (Valsecchi and others 2003). Zeta runs against the planet's motion about the star, so
/// it tells the timing, and xi the distance between the two orbits.
struct BPlane {
  double xi = 0;     ///< au
  double zeta = 0;   ///< au
  double speed = 0;  ///< At infinity, au/tu.
};

/// An impact on Earth or the Moon. orrery/sky.hpp tells where that is on the ground.
struct Landing {
  Motion motion{};  ///< About the centre.
  bool on_moon = false;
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
    eclipse,
    ignition,
    cutoff,
    dry,     ///< A craft's fuel is gone.
    crash,   ///< `body` is the craft.
    sphere,  ///< A craft now orbits `other`.
    orders,  ///< They have changed, or the craft was taken over or handed back.
    decision,
    achieved,
    impossible,
    script,  ///< One has started.
    signal,
    message,   ///< From a script, for the user.
    cue,       ///< From a script, for a client: `text` is a command such as "follow Mars".
    fragment,  ///< `body` has broken up after absorbing `other`. A spawn follows for each piece.
    transit,
    state_change,
  };
  Kind kind = Kind::spawn;
  Stamp stamp{};
  Duration time{};                  ///< From the epoch.
  std::optional<BodyId> body{};     ///< In a merge, the survivor.
  std::optional<BodyId> other{};    ///< The second body of a collision or a watch.
  double speed = 0;                 ///< Of the impact, burn, escape or passage, au/tu.
  double distance = 0;              ///< Of a passage, or of a shadow's axis from the centre; au.
  Message message{};                ///< The event in plain words, for any language.
  std::string text{};               ///< Its English.
  double duration = 0;              ///< Of a transit, from first contact to last; tu.
  std::optional<BPlane> b_plane{};  ///< Of an approach or an impact, if the pass is unbound.
  std::optional<Landing> landing{};
};

}  // namespace orrery
