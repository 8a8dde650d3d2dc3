// Carries out commands.
#pragma once

#include <optional>

#include "math/function_ref.hpp"
#include "world/simulation.hpp"

namespace orrery {

// Returns the id that a spawn will get. Throws InputError for a malformed or past command.
std::optional<BodyId> enqueue(State& state, const Command& command, bool scripted);

// The body that a command is about, if any.
std::optional<BodyId> subject_of(const Queued& command);

// Whether a command changes the massive bodies' motion, so that a step must be split for it.
bool splits_step(const State& state, const Queued& command);

// Carries out a command and emits its event. Returns false, with a rejection event, if it cannot be
// done. `motion_of` gives the massive bodies at the command's moment, by index.
bool carry_out(Simulation& sim, const Queued& command, FunctionRef<Motion(std::size_t)> motion_of);

void reject(Simulation& sim, const Queued& command, std::string_view reason);

}  // namespace orrery
