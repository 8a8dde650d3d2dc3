// The predicted path of a body.
#pragma once

#include <optional>
#include <set>
#include <vector>

#include "play/segment.hpp"

namespace orrery::client {

// Whose path it is, and what that is drawn about.
struct Subject {
  friend bool operator==(const Subject&, const Subject&) = default;

  BodyId body = 0;
  std::optional<BodyId> anchor{};
  std::optional<Pair> frame{};
};

// Where a body will go, under the pull of the others.
struct Prediction : Subject {
  std::vector<TrailPoint> points{};  // As in a trail.
  Message ending{};                  // The collision that cuts it short, if any.

  struct Burn {
    TrailPoint start;
    double speed = 0;
  };
  std::vector<Burn> burns{};
  std::set<std::size_t> gaps{};  // The points that no line leads to.
};

// As a trail's point has it.
Motion motion_in(const World& world, const Subject& subject);

// Runs a small copy of the world for about one orbit of the body at `index`, or of `newcomer`.
// With both, the newcomer takes that body's place.
// The work is bounded by counts: the copy has only the featured bodies, as Verlet's point masses,
// and where the real step would take too many it has a longer one, with close moons joined to their
// planets.
Prediction predict(const Moment& moment, std::optional<std::size_t> index,
                   const std::optional<Body>& newcomer, const std::optional<Pair>& frame);

// Whether the body is a craft that has burns to come.
bool has_plans(const Moment& moment, std::size_t index);

// What its path is best seen about: the followed body if that has a mass, or else the first body
// above the craft whose neighbourhood fills the view.
std::optional<BodyId> anchor_for(const Moment& moment, std::size_t craft,
                                 std::optional<std::size_t> followed, double camera_distance);

// Runs a copy of the real world, autopilot and all, for a bounded number of steps. Of a long wait
// in orbit, only the first and the last turn are kept.
Prediction predict_flight(const Moment& moment, const Log& log, const Subject& craft);

}  // namespace orrery::client
