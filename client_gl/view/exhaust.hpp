#pragma once

#include "play/stage.hpp"
#include "view/picture.hpp"

namespace orrery::client {

// A plume behind each running engine, of a fixed size on the screen. `seconds` only stirs it.
void draw_exhaust(Picture& picture, const Moment& moment, double seconds);

}  // namespace orrery::client
