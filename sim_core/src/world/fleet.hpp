// Joins the craft to the world.
#pragma once

#include "world/simulation.hpp"

namespace orrery {

// At the start of a step.
void steer_fleet(Simulation& sim);

void enlist(State& state, BodyId id, const Craft& craft);

// Each returns its event, or throws InputError before it has changed anything.
Event take_controls(Simulation& sim, const Stamp& stamp, const Thrust& thrust);
Event take_controls(Simulation& sim, const Stamp& stamp, const SetOrders& change);
Event take_controls(Simulation& sim, const Stamp& stamp, const SetManual& change);

// Craft coast while time runs backward.
void ground_fleet(Simulation& sim, const Stamp& stamp);

// After anything that has changed the massive bodies' future.
void disturb_fleet(State& state);

// After massless bodies have been erased.
void prune_fleet(State& state);

CraftStatus status_of(const State& state, const CraftState& craft);

Event engine_event(const State& state, BodyId craft, Event::Kind kind, double speed);

}  // namespace orrery
