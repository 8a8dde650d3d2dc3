#pragma once

#include "play/stage.hpp"
#include "view/picture.hpp"

namespace orrery::client {

// Fills the picture's swarm. Returns the bodies whose radius is at least `least_pixels`.
std::vector<std::size_t> blend_swarm(Picture& picture, const Moment& moment, double least_pixels);

}  // namespace orrery::client
