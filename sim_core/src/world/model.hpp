#pragma once

#include <optional>
#include <vector>

#include "state/state.hpp"

namespace orrery {

// A copy of the massive bodies that matter to one flight, which needs a hundredth of the steps
// of a world with Phobos in it. Moons that are far from the flight, or too fast for its
// length, join their planets. Of the rest, those that pull hardest are kept.
struct Model {
  Model(const State& state, BodyId craft, std::optional<BodyId> target, double span);

  Bodies massive;
  Body craft;
  std::optional<Body> target;  // If it is massless.
};

}  // namespace orrery
