// Where the camera goes to show something well.
#pragma once

#include <optional>

#include "play/stage.hpp"

namespace orrery::client {

// A body that holds most of the mass.
std::optional<std::size_t> central_body(const Roster& roster);

double overview_distance(const Roster& roster);
double close_distance(const Moment& moment, std::size_t index);

// The direction from which a body and its rings are seen in the light. Empty if nothing lights it.
std::optional<Vec3> lit_side(const Moment& moment, std::size_t index);

}  // namespace orrery::client
