// A stretch of a path as a Chebyshev series.
#pragma once

#include <span>
#include <vector>

#include "orrery/vec3.hpp"

namespace orrery::spk {

// Finds the series through samples at the Chebyshev-Lobatto points, which include both ends.
class ChebyshevFit {
 public:
  explicit ChebyshevFit(std::size_t terms);  // At least two.

  [[nodiscard]] std::size_t terms() const { return terms_; }
  [[nodiscard]] double moment(std::size_t k) const {
    return (1 - cosines_[k]) / 2;
  }  // From 0 to 1.
  [[nodiscard]] std::vector<Vec3> series(std::span<const Vec3> samples) const;

 private:
  std::size_t terms_;
  std::vector<double> cosines_;  // Of a whole turn.
};

Vec3 value_of(std::span<const Vec3> series, double moment);

}  // namespace orrery::spk
