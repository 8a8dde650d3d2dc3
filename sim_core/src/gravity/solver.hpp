#pragma once

#include <span>

#include "gravity/corrections.hpp"
#include "gravity/direct.hpp"
#include "gravity/tree.hpp"

namespace orrery {

// A high order needs forces that are smooth in time, and the tree's jump as its cells change.
constexpr bool allows_tree(Integrator integrator) {
  return integrator == Integrator::verlet || integrator == Integrator::wh;
}

// Sums gravity directly or by the tree, as the settings and the count of massive bodies decide,
// and adds the further forces that the settings ask for.
class GravitySolver {
 public:
  GravitySolver(Simd simd, const Workers& workers, const Settings& settings);

  void change_method(const Settings& settings);  // To its integrator and forces.

  // Whether the tree serves this many massive bodies. At an opening angle of zero it serves only
  // collisions, since a tree that opens every cell is direct summation.
  [[nodiscard]] bool uses_tree(const Bodies& massive) const { return massive.size() >= threshold_; }
  [[nodiscard]] bool approximates(const Bodies& massive) const {
    return uses_tree(massive) && settings_.theta > 0;
  }

  // Write the stored accelerations. The velocities lack `lag` times those.
  void accelerate(Bodies& massive, Bodies& massless, double lag = 0);
  void accelerate_massless(const Bodies& massive, Bodies& massless);

  // The terms beyond Newton's, prepared for these bodies until the next call of any kind.
  const Corrections& corrections(const Bodies& massive, double lag = 0);
  [[nodiscard]] const ForceLaw& law() const { return corrections_.law(); }
  [[nodiscard]] double extra_energy(const Bodies& massive) const;

  // For bodies whose accelerations are current.
  [[nodiscard]] double potential_energy(const Bodies& massive) const;

  // The massive bodies' indices, with neighbours together. It may be a little out of date.
  std::span<const std::uint32_t> spatial_order(const Bodies& massive);

  [[nodiscard]] const DirectGravity& direct() const { return direct_; }

 private:
  void pull_massless(const Bodies& massive, Bodies& massless);
  [[nodiscard]] bool relativity_by_potential(const Bodies& massive) const {
    return settings_.integrator == Integrator::wh || approximates(massive);
  }

  Simd simd_;
  Workers workers_;
  Settings settings_;
  std::size_t threshold_;
  DirectGravity direct_;
  TreeGravity tree_;
  Corrections corrections_;
  bool tree_is_current_ = false;  // False in a copy of a world, until it steps.
};

}  // namespace orrery
