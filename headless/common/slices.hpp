#pragma once

#include <cstdint>

namespace orrery::cli {

// How many steps make a few hundredths of a second, after which a run can attend to its user.
// Slices never change a result.
class Slices {
 public:
  [[nodiscard]] std::int64_t steps() const { return steps_; }

  void took(double seconds, bool was_whole) {
    if (was_whole && seconds < 0.02) steps_ *= 2;
    if (seconds > 0.1 && steps_ > 1) steps_ /= 2;
  }

 private:
  std::int64_t steps_ = 1;
};

}  // namespace orrery::cli
