// Gauss-Radau substeps of the massive bodies, for `adaptive` and as a stand-in for other methods.
//
// A substep is a fixed share of the quickest pair's time scale. That is known before the step and
// has no noise, so no step is ever rejected and no encounter stepped over.
#pragma once

#include <algorithm>
#include <cmath>
#include <string>
#include <vector>

#include "integrate/method.hpp"
#include "integrate/radau/collocation.hpp"
#include "state/followers.hpp"

namespace orrery {

// In one step: four million, and as many again for each tu that it lasts.
inline std::int64_t most_substeps(double dt) {
  return static_cast<std::int64_t>(0x1p22 * std::clamp(std::abs(dt), 1.0, 0x1p38));
}

// The end of the next of some equal substeps from `from` to `to`, none longer than `longest`.
inline double substep_end(double from, double to, double longest) {
  const double pieces = std::ceil((to - from) / longest);
  return pieces <= 1 ? to : from + (to - from) / pieces;
}

// Contacts are found on parabolas. So a substep that has one stops just short of it, until it is
// down to this share of the longest, where a parabola errs by 1e-8 of the bodies' distance.
inline constexpr double contact_share = 1.0 / 64;
inline double short_of(double contact, double longest) {
  return std::max(0.99 * contact, contact_share * longest);
}

// For two bodies whose substeps have become too short or too many, and for one whose iteration does
// not converge. Each throws SimulationError.
[[noreturn]] void fail_collapsed(const State& state, Message first, Message second);
[[noreturn]] void fail_diverged(const State& state, const std::string& name);

[[noreturn]] void fail_unfollowed(const State& state,
                                  const std::string& name);  // By an added force.

inline constexpr double least_forced_substep = 0x1p-48;  // Of a step. It crosses any jump.

// For the added forces. At this roughness a step errs by less than rounding.
inline Resolving resolving_for(const radau::StepRule& rule) {
  const double ratio = rule.share / radau::share_of_time_scale;
  return {rule.share, 1e-10 * (ratio * ratio * ratio) * (ratio * ratio * ratio) * ratio};
}

struct RadauOutcome {
  bool finite = true;
  std::optional<std::size_t> diverged;  // A body whose iteration did not converge.
};

// Moves massive bodies alone.
[[nodiscard]] RadauOutcome take_radau_step(const NodeForces& forces, Bodies& bodies,
                                           std::vector<NodeBody>& nodes, NodeTimes times,
                                           const radau::Iteration& iteration = {});

// The variation at the end of a step, once that has been solved.
Arc varied_end(Simd simd, const NodeBody& change, double length);

class Radau : public Method {
 public:
  using Method::Method;

  Method& plan(Interval& interval, ContactSearch& contacts) override;
  // It moves no test particle itself.
  void prepare(double /*length*/, Marks marks, const ContactSearch& /*contacts*/) override {
    std::ranges::fill(marks, 1);
  }
  bool advance(double length) override { return take_substep(length, {}); }
  [[nodiscard]] DenseOutput path(std::size_t i, const Arc& /*start*/,
                                 double length) const override {
    if (const auto given = followed_path(state, i, length)) return *given;
    return radau::dense_output_of(nodes_[i], length);
  }
  [[nodiscard]] DenseOutput varied_path(std::size_t i, const Arc& /*start*/,
                                        double length) const override {
    return radau::dense_output_of(changes_[i], length);
  }
  [[nodiscard]] bool resolves_passes() const override { return true; }
  [[nodiscard]] bool turns_spins() const override { return true; }

 protected:
  bool take_substep(double length, const radau::Iteration& iteration);

  std::vector<NodeBody> nodes_;

 private:
  void vary(const NodeForces& pulls, NodeTimes times);
  double greatest_rate(const radau::StepRule& rule);

  std::vector<NodeBody> changes_;
  std::int64_t substeps_ = 0;  // In this step.
};

}  // namespace orrery
