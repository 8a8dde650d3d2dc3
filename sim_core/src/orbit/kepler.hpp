// Kepler's equation in the universal variable s (ds = dt / r), measured from pericentre, where it
// has no cancellation for any conic. See Danby, Fundamentals of Celestial Mechanics, section 6.9.
#pragma once

namespace orrery {

// g0 = cos(w s), and each next one is the integral of the last over s, where w^2 = mu / a.
struct Universal {
  double g0;
  double g1;
  double g2;
  double g3;
};

class Conic {
 public:
  Conic(double q, double e, double mu);

  [[nodiscard]] Universal functions(double s) const;
  [[nodiscard]] double time_at(double s) const;

  // Solves Kepler's equation for a time since pericentre.
  [[nodiscard]] double anomaly_after(double time) const;

  // The anomaly at a point of the orbit's plane, with x toward pericentre.
  [[nodiscard]] double anomaly_at(double x, double y) const;

  [[nodiscard]] double angular_momentum() const;

 private:
  [[nodiscard]] double anomaly_bound(double time) const;

  double q_;
  double e_;
  double mu_;
  double beta_;  // mu / a
};

}  // namespace orrery
