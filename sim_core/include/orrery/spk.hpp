// A run as an SPK kernel, which SPICE, Skyfield and jplephem read.
#pragma once

#include <functional>
#include <iosfwd>

#include "orrery/scene.hpp"

namespace orrery {

/// Runs the scene again from its start up to `end`, which is a time from its epoch, and writes each
/// body's path to within a metre. `progress` is told the share that is done. Throws InputError.
void write_spk(std::ostream& out, Scene scene, const Duration& end, const Execution& execution = {},
               const std::function<void(double)>& progress = {});

}  // namespace orrery
