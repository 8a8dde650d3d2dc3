// The tails of comets.
#pragma once

#include "play/segment.hpp"
#include "view/picture.hpp"

namespace orrery::client {

// Of the few that are nearest to the star: a straight one of gas, and a curved one of dust.
void draw_tails(Picture& picture, const Moment& moment);

}  // namespace orrery::client
