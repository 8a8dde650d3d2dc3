#pragma once

#include "gravity/force_law.hpp"
#include "math/workers.hpp"
#include "state/nodes.hpp"

namespace orrery {

// Adds the terms beyond Newton's to stored accelerations. The velocities lack `lag` times those.
class Corrections {
 public:
  Corrections(Simd simd, Workers workers) : simd_(simd), workers_(std::move(workers)) {}

  // Call this first, whenever the massive bodies have moved.
  void prepare(Forces forces, bool by_potential, const Bodies& massive, double lag);

  void add_to_massless(const Bodies& massive, Bodies& massless, double lag) const;
  void add_to_massive(Bodies& massive, double lag);

  [[nodiscard]] const ForceLaw& law() const { return law_; }

  // At each body that bends space, in their order.
  [[nodiscard]] std::span<const double> potentials() const {
    return {sources_.data() + potential * stride_, count_};
  }

  // The columns that relativity keeps of those bodies.
  enum Field : std::size_t {
    positions = 0,
    velocities = 3,
    accelerations = 6,
    mass = 9,
    potential,
    own,
    columns
  };

 private:
  void add(const Bodies& massive, Bodies& targets, double lag, Nodes3* reactions) const;

  Simd simd_;
  Workers workers_;
  ForceLaw law_;
  AlignedVector<double> sources_;
  std::size_t stride_ = 0;
  std::size_t count_ = 0;
  std::vector<Nodes3> reactions_;  // On each figure.
};

}  // namespace orrery
