// A quick, approximate jump to a far date.
#pragma once

#include "orrery/scene.hpp"
#include "play/segment.hpp"

namespace orrery::client {

// Along its conic for this long.
Motion coast(const Motion& motion, double mu, double time);

// A new scene at `date`, in which each body, with its satellites, has moved along its present
// two-body orbit. That leaves out every perturbation, so the result is only approximate.
Scene jump_along_conics(const Scene& scene, const Moment& moment, const Date& date);

}  // namespace orrery::client
