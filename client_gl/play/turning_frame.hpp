// The rotating frame of two bodies.
#pragma once

#include <array>

#include "math/basis.hpp"
#include "orrery/body.hpp"

namespace orrery::client {

struct Pair {
  BodyId first = 0;
  BodyId second = 0;
  friend bool operator==(const Pair&, const Pair&) = default;
};

// The frame that turns with two bodies, about their barycentre: x points from the first to the
// second, and z along their angular momentum.
struct TurningFrame {
  TurningFrame(const Motion& first, double first_mass, const Motion& second, double second_mass);

  [[nodiscard]] Motion to_local(const Motion& motion) const;
  [[nodiscard]] Vec3 to_world(const Vec3& position) const {
    return origin.position + axes.to_world(position);
  }

  // L1 to L5, in this frame. L2 lies beyond the lighter body, and L4 goes ahead of it.
  [[nodiscard]] std::array<Vec3, 5> lagrange_points() const;

  Motion origin;
  Basis axes;
  Vec3 spin;  // Radians for each tu.
  double separation = 0;
  double second_share = 0.5;  // Of the mass.
};

}  // namespace orrery::client
