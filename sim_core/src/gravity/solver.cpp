#include "gravity/solver.hpp"

#include <limits>

namespace orrery {
namespace {

std::size_t threshold_of(const Settings& settings) {
  if (settings.gravity == Gravity::automatic && allows_tree(settings.integrator)) {
    return settings.tree_threshold;
  }
  return settings.gravity == Gravity::tree ? 0 : std::numeric_limits<std::size_t>::max();
}

}  // namespace

GravitySolver::GravitySolver(Simd simd, const Workers& workers, const Settings& settings)
    : simd_(simd),
      workers_(workers),
      settings_(settings),
      threshold_(threshold_of(settings)),
      direct_(simd, workers, settings.softening),
      tree_(simd, workers, settings.softening, settings.theta),
      corrections_(simd, workers) {}

void GravitySolver::change_method(const Settings& settings) {
  settings_ = settings;
  threshold_ = threshold_of(settings);
}

void GravitySolver::accelerate(Bodies& massive, Bodies& massless, double lag) {
  tree_is_current_ = uses_tree(massive);
  if (tree_is_current_) tree_.build(massive);
  if (approximates(massive)) {
    tree_.accelerate_massive(massive);
  } else {
    direct_.accelerate_massive(massive);
  }
  if (!massless.empty()) pull_massless(massive, massless);
  if (settings_.forces == Forces::newton) return;
  corrections(massive, lag).add_to_massless(massive, massless, lag);
  corrections_.add_to_massive(massive, lag);
}

void GravitySolver::accelerate_massless(const Bodies& massive, Bodies& massless) {
  pull_massless(massive, massless);
  if (settings_.forces != Forces::newton)
    corrections(massive).add_to_massless(massive, massless, 0);
}

const Corrections& GravitySolver::corrections(const Bodies& massive, double lag) {
  corrections_.prepare(settings_.forces, relativity_by_potential(massive), massive, lag);
  return corrections_;
}

double GravitySolver::extra_energy(const Bodies& massive) const {
  ForceLaw law;
  law.prepare(settings_.forces, relativity_by_potential(massive), massive);
  return orrery::extra_energy(law, massive);
}

void GravitySolver::pull_massless(const Bodies& massive, Bodies& massless) {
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
