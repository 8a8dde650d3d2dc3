#include "play/pace.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace orrery::client {
namespace {

using units::day_s;
using units::year_s;

constexpr std::array ladder{1.0,        10.0,       60.0,        600.0,      3600.0,
                            6 * 3600.0, day_s,      7 * day_s,   30 * day_s, 90 * day_s,
                            year_s,     5 * year_s, 20 * year_s, 50 * year_s};
constexpr double beyond_ladder = 4;    // The factor of each further rung.
constexpr double longest_frame = 0.5;  // Seconds. After a longer stall the clock does not leap.
constexpr double memory = 0.5;         // Seconds over which the achieved speed is averaged.

}  // namespace

void Pace::ask(double speed) {
  asked_ = std::clamp(speed, 1.0, limits_.max_speed);
  simulated_sum_ = frame_sum_ = 0;
}

void Pace::shift(int rungs) {
  for (; rungs > 0; --rungs) {
    const auto* above = std::ranges::upper_bound(ladder, asked_ * 1.001);
    ask(above != ladder.end() ? *above : asked_ * beyond_ladder);
  }
  for (; rungs < 0; ++rungs) {
    const auto* above = std::ranges::lower_bound(ladder, asked_ * 0.999);
    const double below = above != ladder.begin() ? *std::prev(above) : 1;
    ask(above != ladder.end() ? below : std::max(below, asked_ / beyond_ladder));
  }
}

double Pace::steps_due(double frame_seconds, double dt) {
  frame_seconds = std::min(frame_seconds, longest_frame);
  const double wanted = asked_ * frame_seconds / (std::abs(dt) * units::tu_s);
  if (step_cost_ == 0) return std::min(wanted, 1.0);
  return std::min(wanted, (step_exceeds_budget() ? frame_seconds : limits_.budget) / step_cost_);
}

void Pace::note_cost(std::int64_t steps, double seconds) {
  const double cost = seconds / static_cast<double>(std::max<std::int64_t>(steps, 1));
  // The geometric mean follows a change of many decades in a few frames.
  step_cost_ = step_cost_ > 0 ? std::sqrt(step_cost_ * cost) : cost;
}

void Pace::note_frame(double simulated_seconds, double frame_seconds) {
  const double kept = std::exp(-frame_seconds / memory);
  simulated_sum_ = kept * simulated_sum_ + std::abs(simulated_seconds);
  frame_sum_ = kept * frame_sum_ + frame_seconds;
}

}  // namespace orrery::client
