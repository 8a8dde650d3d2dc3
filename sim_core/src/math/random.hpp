// Random numbers that are the same everywhere.
#pragma once

#include <cmath>
#include <cstdint>

#include "math/elementary.hpp"

namespace orrery::math {

// SplitMix64 (Steele, Lea and Flood 2014). The standard distributions differ between libraries.
class Random {
 public:
  explicit Random(std::uint64_t seed) : state_(seed) {}

  std::uint64_t next() {
    state_ += 0x9e3779b97f4a7c15;
    std::uint64_t z = state_;
    z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9;
    z = (z ^ (z >> 27)) * 0x94d049bb133111eb;
    return z ^ (z >> 31);
  }

  double uniform(double low, double high) {
    return low + (high - low) * (static_cast<double>(next() >> 11) * 0x1p-53);
  }

  // A standard normal deviate, by Box and Muller's method.
  double gaussian() {
    const double size = std::sqrt(0 - 2 * log(1 - uniform(0, 1)));
    return size * sin_cos_deg(uniform(0, 360)).cos;
  }

 private:
  std::uint64_t state_;
};

}  // namespace orrery::math
