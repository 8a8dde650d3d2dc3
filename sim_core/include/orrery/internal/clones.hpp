// Orbits that fit a body's observations as well as JPL's best one does.
#pragma once

#include "orrery/scene.hpp"

namespace orrery {

struct Clones {
  BodyId id = 0;
  std::vector<Body> bodies;  // At the scene's epoch.
};

// Draws clones `first` to `first + count` from the covariance in a reply of the SBDB. Clone 0 is
// the best orbit, and each depends on its number alone. The scene gets the first of them, in place
// of any body of that designation. Throws InputError.
Clones draw_clones(Scene& scene, const std::string& path, std::size_t first, std::size_t count,
                   const std::function<void(double)>& progress);

}  // namespace orrery
