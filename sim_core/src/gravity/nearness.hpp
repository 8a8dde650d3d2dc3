// How quickly pairs of bodies change, which is what sets the length of a step.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <optional>
#include <span>

#include "gravity/kernels.hpp"
#include "state/bodies.hpp"

namespace orrery {

// The square of one over a pair's time scale: that of their crossing, or of their fall.
inline double squared_rate(const Motion& apart, double mass, double softening2) {
  const double r2 = dot(apart.position, apart.position) + softening2;
  return std::max(dot(apart.velocity, apart.velocity), mass / std::sqrt(r2)) / r2;
}

// The greatest among the massive bodies; zero if there is no pair.
double greatest_squared_rate(Simd simd, const Bodies& massive, double softening2);

// When a fixed step of length `span` is too long for a target. Shares are of a time scale.
struct Nearness {
  double span = 0;
  double crossing_share = 0;  // Counts only for a source that can be felt.
  double falling_share = 0;
  bool touching = false;  // Whether it also counts that the two could touch.

  // A source whose pull is followed exactly, so that a step may be much longer.
  std::optional<std::size_t> centre{};
};

// Sets near[i] to 1 or 0 for each target of the range.
void mark_near(Simd simd, const Bodies& massive, const Bodies& targets, Range range,
               const Nearness& nearness, std::span<std::uint8_t> near);

}  // namespace orrery
