#pragma once

#include <optional>

#include "orrery/vec3.hpp"

namespace orrery::client {

// Counts down to a body's pericentres. On a nearly round orbit the osculating one wanders, or even
// turns with the body, so there it only corrects a steady beat, once in each turn.
class PericentreClock {
 public:
  // `elapsed` is the signed time since the last call. Returns the share of it that has gone by
  // since a pericentre, if there was one.
  std::optional<double> advance(const Motion& relative, double mu, double elapsed);

  [[nodiscard]] double period() const { return period_; }  // Zero unless it is bound.

 private:
  std::optional<double> wait_;  // In time's own direction.
  double period_ = 0;
  bool backward_ = false;
  bool corrected_ = false;
};

}  // namespace orrery::client
