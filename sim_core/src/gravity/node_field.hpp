// Every force, at the eight moments of a Gauss-Radau step.
#pragma once

#include <span>

#include "gravity/force_law.hpp"
#include "state/nodes.hpp"

namespace orrery {

struct NodeField {
  Simd simd;
  double softening2;
  const ForceLaw& law;

  [[nodiscard]] bool reads_velocities() const { return law.eih || law.pushes; }

  void pull_among(std::span<NodeBody> massive) const;
  void pull_on(NodeBody& target, std::span<const NodeBody> massive) const;
};

}  // namespace orrery
