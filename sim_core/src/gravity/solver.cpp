#include "gravity/solver.hpp"

#include <limits>

namespace orrery {
namespace {

std::size_t threshold_of(const Settings& settings) {
  if (settings.gravity == Gravity::automatic) return settings.tree_threshold;
  return settings.gravity == Gravity::tree ? 0 : std::numeric_limits<std::size_t>::max();
}

}  // namespace

GravitySolver::GravitySolver(Simd simd, const Workers& workers, const Settings& settings)
    : simd_(simd),
      workers_(workers),
      settings_(settings),
      threshold_(threshold_of(settings)),
      direct_(simd, workers, settings.softening),
      tree_(simd, workers, settings.softening, settings.theta) {}

void GravitySolver::accelerate(Bodies& massive, Bodies& massless) {
  tree_is_current_ = uses_tree(massive);
  if (tree_is_current_) tree_.build(massive);
  if (approximates(massive)) {
    tree_.accelerate_massive(massive);
  } else {
    direct_.accelerate_massive(massive);
  }
  if (!massless.empty()) accelerate_massless(massive, massless);
}

void GravitySolver::accelerate_massless(const Bodies& massive, Bodies& massless) {
  if (!approximates(massive)) {
    direct_.accelerate_massless(massive, massless);
    return;
  }
  if (!tree_is_current_) tree_.build(massive);
  tree_is_current_ = true;
  tree_.accelerate_massless(massless);
}

double GravitySolver::potential_energy(const Bodies& massive) const {
  if (!approximates(massive)) return direct_.potential_energy(massive);
  if (tree_is_current_) return tree_.potential_energy();
  TreeGravity fresh(simd_, workers_, settings_.softening, settings_.theta);
  fresh.build(massive);
  return fresh.potential_energy();
}

std::span<const std::uint32_t> GravitySolver::spatial_order(const Bodies& massive) {
  if (tree_.order().size() != massive.size()) tree_.build(massive);
  return tree_.order();
}

}  // namespace orrery
