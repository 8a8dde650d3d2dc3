// How quickly pairs of bodies change, which is what sets the length of a step.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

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

// An encounter that lies ahead if both bodies go straight on.
struct Lookout {
  double span = 0;        // How far to look; negative looks back.
  double rate = 0;        // One over the longest time scale that counts.
  double deflection = 0;  // The least that counts, in radians.
  double softening2 = 0;
};

// Appends each (target, massive body) that has one. A pair of massive bodies is listed once.
void find_encounters(Simd simd, const Bodies& massive, const Bodies& targets,
                     const Lookout& lookout,
                     std::vector<std::pair<std::size_t, std::size_t>>& found);

}  // namespace orrery
