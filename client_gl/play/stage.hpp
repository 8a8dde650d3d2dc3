#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "play/cursor.hpp"

namespace orrery::client {

// A step, or the part of one between two events, with all that is needed to draw any moment of it.
// It never changes once made, so the physics thread can go on while it is drawn.
struct Stage {
  std::int64_t step = 0;
  double begin = 0;  // The fractions of the step that it covers; equal if the run stops here.
  double end = 0;
  Stamp next;  // Where the following stage begins.

  std::shared_ptr<const Cursor> before;  // At the whole step.
  std::shared_ptr<const World> world;    // At `from`.
  std::shared_ptr<const Roster> roster;
  std::vector<Motion> from;  // Each in the roster's order.
  std::vector<Motion> to;
  double from_fraction = 0;
  double to_fraction = 0;
  double dt = 0;

  Records records;  // Up to the end of the step.
  std::optional<double> energy_error;
  std::string stopped;  // Why the run cannot go on from here, if it cannot.

  [[nodiscard]] bool covers(const Stamp& at) const {
    return at.step == step && at.fraction >= begin && at.fraction < end;
  }
};

// The cubic through two positions and velocities, as weights for one moment on it.
struct Hermite {
  Hermite(double share, double span);  // `span` is the signed time between the two.

  // About the first position, which keeps the digits that a far origin would cost.
  [[nodiscard]] Vec3 shift(const Motion& a, const Motion& b) const {
    return chord * (b.position - a.position) + (first * a.velocity + second * b.velocity);
  }
  [[nodiscard]] Motion at(const Motion& a, const Motion& b) const;

  double chord, first, second;
  double chord_rate, first_rate, second_rate;
};

// The bodies at one moment of a stage.
class Moment {
 public:
  Moment(std::shared_ptr<const Stage> stage, double fraction);

  [[nodiscard]] const Stage& stage() const { return *stage_; }
  [[nodiscard]] const std::shared_ptr<const Stage>& shared_stage() const { return stage_; }
  [[nodiscard]] const Roster& roster() const { return *stage_->roster; }
  [[nodiscard]] const Hermite& blend() const { return blend_; }
  [[nodiscard]] Stamp stamp() const { return {stage_->step, fraction_}; }
  [[nodiscard]] Duration time() const;
  [[nodiscard]] Date date() const { return stage_->world->settings().epoch + time(); }

  [[nodiscard]] Motion motion(std::size_t i) const {
    return blend_.at(stage_->from[i], stage_->to[i]);
  }
  [[nodiscard]] Vec3 position(std::size_t i) const {
    return stage_->from[i].position + blend_.shift(stage_->from[i], stage_->to[i]);
  }

  // Empty unless both bodies exist.
  [[nodiscard]] std::optional<TurningFrame> frame(const std::optional<Pair>& pair) const;

 private:
  std::shared_ptr<const Stage> stage_;
  double fraction_;
  Hermite blend_;
};

}  // namespace orrery::client
