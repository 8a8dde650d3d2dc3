// The whole state of a world.
#pragma once

#include <optional>

#include "orrery/error.hpp"
#include "orrery/internal/say.hpp"
#include "orrery/settings.hpp"
#include "orrery/totals.hpp"
#include "state/bodies.hpp"
#include "state/box.hpp"
#include "state/clock.hpp"
#include "state/command_queue.hpp"
#include "state/craft.hpp"
#include "state/script.hpp"
#include "state/variation.hpp"

namespace orrery {

// Where a body is stored. Valid until a body is added or removed.
struct Slot {
  bool massive = false;
  std::size_t index = 0;
};

// A body whose place comes from the ephemeris.
struct Follower {
  BodyId id = 0;
  int target = 0;           // NAIF's id.
  bool with_moons = false;  // The ephemeris has only the barycentre of the body and its moons.
};

// All that decides a world's future. Whatever is added here belongs in state/fields.hpp too.
struct State {
  Settings settings;  // The clock has the present dt.
  Clock clock;
  Bodies massive;
  Bodies massless;
  std::vector<CraftState> fleet;    // In order of id. Their bodies are among the massless ones.
  std::vector<Follower> followers;  // In order of id. One may be gone.
  ScriptState script;
  BodyId next_id = 0;
  BodyId next_fragment_id = first_fragment_id;
  BodyId first_spawned = 0;  // Lower ids are the scene's own. Only step/lumps.cpp reads it.
  CommandQueue commands;
  Totals ledger;  // What commands and merges have added to the conserved totals.
  bool halted = false;
  ChaosSums chaos;  // Of the massive bodies' variation.

  // Zero unless the method works in coordinates of its own, and then the step that they are made
  // for. The positions and velocities then differ a little from the real ones: see `synchronised`.
  double coordinate_step = 0;

  [[nodiscard]] double softening2() const { return settings.softening * settings.softening; }
  [[nodiscard]] bool is_boxed() const { return settings.boundary != Boundary::open; }
  [[nodiscard]] PeriodicBox box(double elapsed = 0) const {
    return {settings, clock.rough_time() + elapsed};
  }
  // Under MEGNO each test particle has a variation of its own, in which the massive bodies have
  // none.
  [[nodiscard]] bool shares_variation() const { return massive.has_variation() && !settings.megno; }
  // After massless bodies have been erased.
  void prune_fleet() {
    std::erase_if(fleet, [&](const CraftState& craft) { return !massless.index_of(craft.id); });
  }
  // After anything that has changed the massive bodies' future.
  void disturb_fleet() {
    for (CraftState& craft : fleet) craft.disturbed = true;
  }

  [[nodiscard]] Bodies& group(const Slot& slot) { return slot.massive ? massive : massless; }
  [[nodiscard]] const Bodies& group(const Slot& slot) const {
    return slot.massive ? massive : massless;
  }

  [[nodiscard]] std::optional<Slot> find(BodyId id) const {
    if (const auto index = massive.index_of(id)) return Slot{true, *index};
    if (const auto index = massless.index_of(id)) return Slot{false, *index};
    return std::nullopt;
  }
  [[nodiscard]] Slot slot_of(BodyId id) const {
    if (const auto slot = find(id)) return *slot;
    throw InputError(say("there is no body {}", id));
  }
};

// For integrating a few of a world's bodies apart from the rest.
inline State empty_state_like(const State& whole) {
  State state;
  state.settings = whole.settings;
  state.settings.gravity = Gravity::direct;
  state.settings.watches.clear();
  state.settings.ephemeris = {};
  return state;
}

}  // namespace orrery
