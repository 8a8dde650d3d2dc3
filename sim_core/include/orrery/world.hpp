#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "orrery/body.hpp"
#include "orrery/command.hpp"
#include "orrery/settings.hpp"

namespace orrery {

/// What gravity conserves, summed over the massive bodies, in simulation units.
struct Totals {
  double energy = 0;
  Vec3 momentum;
  Vec3 angular_momentum;  ///< About the origin.
};

/// The simulated universe. It is a value: copy it to predict, rewind or branch.
///
/// Between calls no command is due, no merging pair overlaps, and the accelerations are current.
/// One thread at a time may change a world; any number may read it.
class World {
 public:
  /// A body's id is its place in `bodies`. Throws InputError.
  World(const Settings& settings, std::vector<Body> bodies, const Execution& execution = {});
  World(const World& other);
  World(World&& other) noexcept;
  World& operator=(const World& other);
  World& operator=(World&& other) noexcept;
  ~World();

  /// Takes whole steps, unless it halts. If the state turns non-finite, a substep collapses or
  /// a script fails, this throws SimulationError, and so does every later use of this world.
  void step(std::int64_t count = 1);

  /// A copy, advanced to a fraction in [0, 1) of the next step. Its events are those on the way.
  [[nodiscard]] World ahead(double fraction) const&;
  [[nodiscard]] World ahead(double fraction) &&;  ///< Without the copy, and keeping the events.

  /// Whether a contact has stopped the world, at that moment. A command that acts then restarts it.
  [[nodiscard]] bool halted() const;

  /// Queues a command, or acts at once if it is due now. Returns the id that a Spawn will get.
  /// Throws InputError for a malformed or past command. One that cannot be carried out at its
  /// time, say for a body that is gone, gives a rejection event.
  std::optional<BodyId> submit(const Command& command);

  /// What has happened since the last call, in order.
  std::vector<Event> take_events();

  /// Where the step has been too long for an orbit or an encounter, since the last call. Each
  /// names the bodies and a better choice, and a world gives only a few.
  std::vector<std::string> take_warnings();

  [[nodiscard]] Stamp now() const;
  [[nodiscard]] Duration time() const;  ///< From the epoch.
  [[nodiscard]] Date date() const;

  /// When a time comes, going on with the present `dt`. Empty if it lies behind.
  [[nodiscard]] std::optional<Stamp> stamp_at(const Duration& time) const;

  /// When the next queued command acts.
  [[nodiscard]] std::optional<Stamp> next_command() const;

  [[nodiscard]] std::size_t size() const;
  [[nodiscard]] std::vector<BodyId> ids() const;  ///< In rising order.
  [[nodiscard]] bool contains(BodyId id) const;
  [[nodiscard]] Body body(BodyId id) const;  ///< Throws InputError if there is none.
  [[nodiscard]] Motion motion(BodyId id) const;
  [[nodiscard]] Vec3 acceleration(BodyId id) const;
  [[nodiscard]] std::vector<Motion> motions() const;  ///< Of all bodies, in the order of `ids`.

  [[nodiscard]] std::vector<BodyId> craft_ids() const;  ///< In rising order.
  [[nodiscard]] CraftStatus craft(BodyId id) const;     ///< Throws InputError if it is no craft.

  /// The body of this name or, failing that, the only one that differs from it in letter case.
  /// Throws an InputError that suggests the nearest name.
  [[nodiscard]] BodyId id_of(std::string_view name) const;

  /// The first body whose z is not zero.
  [[nodiscard]] std::optional<BodyId> first_off_plane() const;

  [[nodiscard]] Totals totals() const;

  /// What commands and merges have added to the totals. `totals` less this changes only by the
  /// integrator's error.
  [[nodiscard]] Totals booked() const;

  [[nodiscard]] Gravity gravity() const;  ///< `direct` or `tree`: the one in use now.
  [[nodiscard]] Settings settings() const;
  [[nodiscard]] Execution execution() const;  ///< With the automatic choices made.

 private:
  friend struct WorldAccess;
  struct Impl;
  explicit World(std::unique_ptr<Impl> impl);
  std::unique_ptr<Impl> impl_;
};

}  // namespace orrery
