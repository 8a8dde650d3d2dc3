#pragma once

#include <optional>

#include "play/stage.hpp"

namespace orrery::client {

// A journey to a time, to arrive with the clock running in a given direction.
struct Trip {
  Duration time;
  bool backward = false;
};

// The stamp to go to next, which is `here` on arrival. Empty if time has to turn around first.
// A time that the run has already passed is found again exactly; any other is integrated to.
std::optional<Stamp> next_stop(const Trip& trip, const Moment& here, const Log& log);

// The time of a moment up to the end of the records.
Duration time_at(const Stamp& stamp, const std::vector<Leg>& legs);

}  // namespace orrery::client
