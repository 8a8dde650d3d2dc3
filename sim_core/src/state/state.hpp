#pragma once

#include <optional>

#include "orrery/settings.hpp"
#include "state/bodies.hpp"
#include "state/clock.hpp"
#include "state/command_queue.hpp"
#include "state/craft.hpp"
#include "state/script.hpp"

namespace orrery {

// What commands and merges have added to the conserved totals.
struct Ledger {
  double energy = 0;
  Vec3 momentum;
  Vec3 angular_momentum;
  friend bool operator==(const Ledger&, const Ledger&) = default;
};

// Where a body is stored. Valid until a body is added or removed.
struct Slot {
  bool massive = false;
  std::size_t index = 0;
};

// All that decides a world's future. Whatever is added here belongs in state/fields.hpp too.
struct State {
  Settings settings;  // The clock has the present dt.
  Clock clock;
  Bodies massive;
  Bodies massless;
  std::vector<CraftState> fleet;  // In order of id. Their bodies are among the massless ones.
  ScriptState script;
  BodyId next_id = 0;
  CommandQueue commands;
  Ledger ledger;
  bool halted = false;

  // The step that the Wisdom-Holman coordinates are made for, or zero while there are none. With
  // them, the positions and velocities are the mapping's, which differ a little from the real ones.
  double mapped_step = 0;

  [[nodiscard]] Bodies& group(const Slot& slot) { return slot.massive ? massive : massless; }
  [[nodiscard]] const Bodies& group(const Slot& slot) const {
    return slot.massive ? massive : massless;
  }

  [[nodiscard]] std::optional<Slot> find(BodyId id) const {
    if (const auto index = massive.index_of(id)) return Slot{true, *index};
    if (const auto index = massless.index_of(id)) return Slot{false, *index};
    return std::nullopt;
  }
};

}  // namespace orrery
