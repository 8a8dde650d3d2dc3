#pragma once

#include "orrery/world.hpp"

namespace orrery::cli {

// Relative errors in what the integrator should conserve.
struct Drift {
  double energy = 0;
  double momentum = 0;
  double angular_momentum = 0;
};

// The conserved totals at one moment, less what commands and merges have added.
class Budget {
 public:
  explicit Budget(const World& world);

  [[nodiscard]] Drift drift_to(const Budget& later) const;

 private:
  Totals totals_;
  // Sums of magnitudes, to measure errors against where the totals themselves cancel.
  double kinetic_ = 0;
  double momenta_ = 0;
  double angular_momenta_ = 0;
};

}  // namespace orrery::cli
