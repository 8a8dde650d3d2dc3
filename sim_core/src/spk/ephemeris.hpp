// The kernels that a run follows, in Orrery's units and frame.
#pragma once

#include "orrery/settings.hpp"
#include "spk/kernel.hpp"

namespace orrery::spk {

// Gives a stored run's ephemeris its kernel: the one that is `offered`, or else the files that it
// names, if they are unchanged. Throws InputError if another is offered.
void supply(Ephemeris& stored, const Ephemeris& offered);

const Kernel& kernel_of(const Ephemeris& ephemeris);  // Throws InputError if it is missing.

// About the barycentre of the solar system. Throws InputError.
Motion motion_at(const Ephemeris& ephemeris, int target, const Date& date);

}  // namespace orrery::spk
