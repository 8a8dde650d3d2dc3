#pragma once

#include <string>
#include <vector>

#include "orrery/scene.hpp"

namespace orrery {

/// A short run that must end with this hash on every machine and code path.
struct GoldenRun {
  Scene scene;
  std::string hash;
};

std::vector<GoldenRun> golden_runs();

}  // namespace orrery
