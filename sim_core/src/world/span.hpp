#pragma once

#include <map>
#include <optional>

#include "world/simulation.hpp"

namespace orrery {

enum class Among { all, massless };

// Readies the state for integration from now to `stop`, which lies in the same step or at its end:
// resolves the contacts on the way, carries out the massless bodies' commands, and emits the
// events. All of that is expressed as new arcs, so the integration itself is one plain step.
//
// Moments are fractions of the span. Massless bodies that have substeps are left to `Followers`.
class Span {
 public:
  Span(Simulation& sim, Stamp& stop, bool with_massless);

  // Changes nothing, so it can be repeated with an earlier stop.
  void search(Among among = Among::all);
  [[nodiscard]] std::optional<double> first_contact() const;  // Of two massive bodies.

  // Acts on what was found. Returns whether massive bodies have changed. A halt moves the stop.
  bool settle();

  [[nodiscard]] double length() const { return length_; }  // tu
  [[nodiscard]] Stamp stamp_at(double when) const;
  [[nodiscard]] double moment_of(const Stamp& stamp) const {
    return (stamp.fraction - start_.fraction) / share_;
  }
  [[nodiscard]] const Stamp& stop() const { return stop_; }

 private:
  [[nodiscard]] bool command_due() const;
  [[nodiscard]] Vec3 pull_at(const Vec3& point, double when) const;
  void act();
  void run_massless_command(const Queued& command);
  void place(std::size_t i, const Motion& motion);
  void follow(std::size_t i, const Motion& motion, const Vec3& pull, double when);
  void absorb_massless();

  Simulation& sim_;
  State& state_;
  Stamp start_;
  Stamp& stop_;
  double share_ = 0;  // Of a step.
  double length_ = 0;
  bool colliding_;
  bool with_massless_;
  std::map<BodyId, Impact> impacts_;  // Each massless body's first, on its present arc.
};

// Deals with the bodies that touch now. The stored accelerations are then out of date.
void merge_overlaps(Simulation& sim, Among among);

}  // namespace orrery
