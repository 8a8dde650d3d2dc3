// A body at the eight moments of a Gauss-Radau step. The moments lie across the lanes of a vector,
// so a single body fills them, and no body's bits can depend on a neighbour.
#pragma once

#include <array>

#include "math/aligned.hpp"
#include "orrery/body.hpp"

namespace orrery {

using Nodes = std::array<double, block>;

struct alignas(64) Nodes3 {
  Nodes x, y, z;

  [[nodiscard]] Columns3<double> columns() { return {x.data(), y.data(), z.data()}; }
  [[nodiscard]] Columns3<const double> columns() const { return {x.data(), y.data(), z.data()}; }
  [[nodiscard]] Vec3 at(std::size_t node) const { return {x[node], y[node], z[node]}; }
};

struct NodeBody {
  Nodes3 offset{};  // From the start's position.
  Nodes3 velocity{};
  Nodes3 acceleration{};
  alignas(64) Nodes potential{};  // The sum of m / r over the others, for relativity.

  Motion start;
  Motion residue;
  Vec3 guess;  // Of the acceleration.
  double mass = 0;
  const Traits* traits = nullptr;
};

}  // namespace orrery
