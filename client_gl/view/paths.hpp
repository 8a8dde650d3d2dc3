// Where bodies have been and will go.
#pragma once

#include "play/prediction.hpp"
#include "view/picture.hpp"

namespace orrery::client {

void draw_trails(Picture& picture, const Moment& moment, const std::optional<Pair>& frame);

// The conics that the featured bodies and the selected one would follow about their anchors alone.
void draw_orbits(Picture& picture, const Moment& moment, std::optional<std::size_t> selected);

void draw_prediction(Picture& picture, const Moment& moment, const Prediction& prediction);

}  // namespace orrery::client
