#include "sound/pericentre_clock.hpp"

#include <cmath>
#include <utility>

#include "orrery/elements.hpp"

namespace orrery::client {
namespace {

constexpr double nearly_round = 0.02;
constexpr double most_correction = 0.15;  // Of a period.

}  // namespace

std::optional<double> PericentreClock::advance(const Motion& relative, double mu, double elapsed) {
  const auto orbit = to_elements(relative, mu);
  period_ = orbit && orbit->e < 1 ? 360 / mean_motion_deg(*orbit, mu) : 0;
  if (!orbit || elapsed == 0) return std::nullopt;
  if (std::exchange(backward_, elapsed < 0) != backward_) wait_.reset();
  const double span = std::abs(elapsed);
  const double nearest = backward_ ? -orbit->tp : orbit->tp;  // Negative once it has passed.
  const double last = nearest <= 0 || period_ == 0 ? -nearest : period_ - nearest;
  if (orbit->e > nearly_round || !wait_) {
    wait_ = period_ - last;
    return last >= 0 && last < span ? std::optional(last / span) : std::nullopt;
  }
  double& wait = *wait_ -= span;
  if (wait < period_ / 2 && !std::exchange(corrected_, true)) {
    const double correction = std::remainder(nearest - wait, period_);
    if (std::abs(correction) < most_correction * period_) wait += correction;
  }
  if (wait > 0) return std::nullopt;
  const double since = std::fmod(-wait, period_);
  wait = period_ - since;
  corrected_ = false;
  return std::min(since / span, 1.0);
}

}  // namespace orrery::client
