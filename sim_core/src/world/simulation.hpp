#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "collide/impacts.hpp"
#include "collide/sweep.hpp"
#include "gravity/solver.hpp"
#include "integrate/force_field.hpp"
#include "math/workers.hpp"
#include "orrery/command.hpp"
#include "state/state.hpp"
#include "world/followers.hpp"
#include "world/watcher.hpp"

namespace orrery {

// The state, joined to the machinery that advances it. The machinery holds only scratch space.
struct Simulation : ForceField {
  Simulation(State initial, Simd instructions, const Workers& threads);

  // Copies all but the scratch space.
  Simulation(const Simulation& other);
  Simulation& operator=(const Simulation&) = delete;
  ~Simulation() override = default;

  void accelerate(Bodies& massive, Bodies& massless, double lag) override;
  void accelerate_massless(const Bodies& massive, Bodies& massless) override;
  [[nodiscard]] bool reads_velocities() const override;

  // Renews the accelerations of these massless bodies, and touches no other's.
  void accelerate_some(std::span<const std::size_t> indices);

  [[nodiscard]] bool has_substeps() const;
  [[nodiscard]] double softening2() const {
    return state.settings.softening * state.settings.softening;
  }

  void emit(const Stamp& stamp, Event event);
  void emit(const Stamp& stamp, const Duration& time, Event event);
  void remember_name(std::optional<BodyId> id);

  // Names the bodies whose state is not finite, and throws SimulationError.
  [[noreturn]] void fail(const Stamp& stamp);
  [[noreturn]] void fail(std::string reason);

  State state;
  std::vector<Event> events;
  std::string failure;  // Not empty once the state is unusable.
  std::vector<std::string> warnings;
  std::set<BodyId> warned;  // The bodies that warnings have been about.

  // The events that the script has yet to handle, and the names of their bodies, which may be gone
  // by then. Both are empty wherever a world can be saved.
  std::vector<Event> inbox;
  std::map<BodyId, std::string> departed;

  Simd simd;
  Workers workers;
  GravitySolver gravity;
  Sweep sweep;
  ImpactSearch impacts;
  Followers followers;
  Watcher watcher;
  std::vector<NodeBody> nodes;  // The massive bodies in an adaptive substep.
  std::int64_t substeps = 0;    // Of the massive bodies, in this step.
  Bodies few;
  std::vector<std::uint8_t> near;
  std::vector<std::pair<std::size_t, std::size_t>> encounters;
};

}  // namespace orrery
