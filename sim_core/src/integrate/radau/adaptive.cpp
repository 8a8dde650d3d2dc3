// The method `adaptive`: Gauss-Radau substeps, each of which is predicted from the last.
#include "integrate/radau/batch.hpp"
#include "integrate/radau/memory.hpp"
#include "integrate/radau/radau.hpp"

namespace orrery {
namespace {

class Adaptive : public Radau {
 public:
  using Radau::Radau;

  bool advance(double length) override {
    if (memory_columns() == 0 || state.massive.empty()) return Radau::advance(length);
    nodes_.resize(state.massive.size());
    double& last_length = *state.massive.column(radau::last_length);
    for_each_remembered([](double& node, double stored) { node = stored; });
    if (!take_substep(length, {last_length, radau::settled_for(state.settings.tolerance)}))
      return false;
    for_each_remembered([](double node, double& stored) { stored = node; });
    last_length = length;
    return true;
  }

  [[nodiscard]] std::size_t memory_columns() const override {
    return radau::memory_columns(state.settings);
  }
  [[nodiscard]] std::size_t massless_memory_columns() const override { return 0; }

  [[nodiscard]] bool suits_batch() const override {
    return state.massive.size() > 1 && state.massless.empty() && !state.massive.has_variation() &&
           forces.is_newtonian(state.massive, state.massless);
  }
  [[nodiscard]] std::optional<std::vector<double>> batch_layout() const override {
    return std::vector{static_cast<double>(memory_columns())};
  }
  [[nodiscard]] std::unique_ptr<BatchMethod> for_batch(BatchForces& all) const override {
    return radau::for_batch(all);
  }

 private:
  // Pairs each acceleration at a node with its place in the memory.
  template <class Visit>
  void for_each_remembered(const Visit& visit) {
    for (std::size_t k = 0; k < block; ++k) {
      const auto column = [&](std::size_t axis) {
        return state.massive.column(radau::last_accelerations + axis * block + k);
      };
      const Columns3<double> stored{column(0), column(1), column(2)};
      for (std::size_t i = 0; i < nodes_.size(); ++i) {
        visit(nodes_[i].acceleration.x[k], stored.x[i]);
        visit(nodes_[i].acceleration.y[k], stored.y[i]);
        visit(nodes_[i].acceleration.z[k], stored.z[i]);
      }
    }
  }
};

}  // namespace

MethodInfo radau_method() {
  return {.id = Integrator::adaptive,
          .name = "adaptive",
          .make = make_method<Adaptive>,
          .resolves_encounters = true,
          .controls_error = true,
          .is_smooth = true,
          .varies = true,
          .serves_boxes = true,
          .most_tolerance = 1e-7,
          .pace = MethodInfo::Pace::mean_motion,
          .step_share = 2};
}

}  // namespace orrery
