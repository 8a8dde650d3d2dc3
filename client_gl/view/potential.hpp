// The effective potential of two bodies, in the frame that turns with them.
#pragma once

#include "view/picture.hpp"

namespace orrery::client {

// Its contours in their plane, among them those through L1, L2 and L3.
void draw_potential(Picture& picture, const TurningFrame& frame);

}  // namespace orrery::client
