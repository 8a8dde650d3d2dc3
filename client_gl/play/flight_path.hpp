#pragma once

#include "play/prediction.hpp"

namespace orrery::client {

// Whether the body is a craft that has burns to come.
bool has_plans(const Moment& moment, std::size_t index);

// What its path is best seen about: the followed body if that has a mass, or else the first body
// above the craft whose neighbourhood fills the view.
std::optional<BodyId> anchor_for(const Moment& moment, std::size_t craft,
                                 std::optional<std::size_t> followed, double camera_distance);

// Runs a copy of the real world, autopilot and all, for a bounded number of steps. Of a long wait
// in orbit, only the first and the last turn are kept.
Prediction predict_flight(const Moment& moment, const Log& log, BodyId craft,
                          std::optional<BodyId> anchor, const std::optional<Pair>& frame);

}  // namespace orrery::client
