// Checks on what callers hand to a world. Each throws InputError.
#pragma once

#include <span>

#include "orrery/body.hpp"
#include "orrery/command.hpp"
#include "orrery/settings.hpp"
#include "state/state.hpp"

namespace orrery {

void validate(const Settings& settings);
void validate(const Body& body);
void validate(std::span<const Body> bodies);
void validate(const Craft& craft);
void validate(const std::vector<Order>& orders);
void validate(const Action& action);

// For a new state whose accelerations are current: names the bodies that have no finite one.
void validate_accelerations(const State& state);

// For one that was loaded. An empty group gets the memory that its integrator needs.
void validate_stored(State& state);

}  // namespace orrery
