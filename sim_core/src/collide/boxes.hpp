// The broad phase: boxes around all that each body sweeps through in a span.
//
// They are single precision, for twice the lanes. Rounding keeps order, so boxes that overlap in
// double precision still do.
#pragma once

#include <array>
#include <cstddef>

#include "math/aligned.hpp"
#include "math/function_ref.hpp"
#include "orrery/settings.hpp"
#include "state/path.hpp"

namespace orrery {

struct Box {
  std::array<float, 3> low;
  std::array<float, 3> high;
};

Box box_around(const Arc& arc, double radius, double span);

class Boxes {
 public:
  explicit Boxes(Simd simd) : simd_(simd) {}

  // Returns whether any of the bodies has a radius.
  bool fill(const Path& path, const double* radius, std::size_t count, double span);

  [[nodiscard]] std::size_t size() const { return count_; }
  [[nodiscard]] const float* low(std::size_t axis) const { return edges_.data() + axis * stride_; }
  [[nodiscard]] const float* high(std::size_t axis) const { return low(3 + axis); }
  [[nodiscard]] Box box(std::size_t i) const {
    return {{low(0)[i], low(1)[i], low(2)[i]}, {high(0)[i], high(1)[i], high(2)[i]}};
  }

  void overlaps_with(const Box& box, FunctionRef<void(std::size_t)> found) const;

  using FoundPair = FunctionRef<void(std::size_t, std::size_t)>;
  void overlaps_within(FoundPair found) const;                     // With i < j.
  void overlaps_with(const Boxes& others, FoundPair found) const;  // Ours, then theirs.

 private:
  Simd simd_;
  AlignedVector<float> edges_;
  std::size_t count_ = 0;
  std::size_t stride_ = 0;
};

}  // namespace orrery
