#pragma once

#include <optional>
#include <set>
#include <vector>

#include "play/stage.hpp"

namespace orrery::client {

// Where a body will go, under the pull of the others.
struct Prediction {
  BodyId body = 0;
  std::optional<BodyId> anchor;
  std::optional<Pair> frame;
  std::vector<TrailPoint> points;  // As in a trail.
  std::string ending;              // The collision that cuts it short, if any.

  struct Burn {
    TrailPoint start;
    double speed = 0;
  };
  std::vector<Burn> burns;
  std::set<std::size_t> gaps;  // The points that no line leads to.
};

// As a trail's point has it.
Motion motion_in(const World& world, BodyId body, std::optional<BodyId> anchor,
                 const std::optional<Pair>& frame);

// Runs a small copy of the world for about one orbit of the body at `index`, or of `newcomer`.
// The work is bounded by counts: the copy has only the featured bodies, as Verlet's point masses,
// and where the real step would take too many it has a longer one, with close moons joined to their
// planets.
Prediction predict(const Moment& moment, std::optional<std::size_t> index,
                   const std::optional<Body>& newcomer, const std::optional<Pair>& frame);

}  // namespace orrery::client
