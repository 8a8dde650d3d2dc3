#include "orbit/kepler.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "math/elementary.hpp"

namespace orrery {
namespace {

using std::numbers::pi;

// n! times Stumpff's function c_n(z), from its series; converged to rounding for |z| <= 4.
double stumpff_series(int n, double z) {
  double sum = 1;
  for (int k = n + 24; k > n; k -= 2) sum = 1 - sum * z / (k * (k - 1));
  return sum;
}

}  // namespace

Conic::Conic(double q, double e, double mu) : q_(q), e_(e), mu_(mu), beta_(mu * (1 - e) / q) {}

double Conic::angular_momentum() const { return std::sqrt(mu_ * q_ * (1 + e_)); }

Universal Conic::functions(double s) const {
  const double z = beta_ * s * s;
  if (std::abs(z) <= 4) {
    const double g2 = s * s * stumpff_series(2, z) / 2;
    const double g3 = s * s * s * stumpff_series(3, z) / 6;
    return {1 - beta_ * g2, s - beta_ * g3, g2, g3};
  }
  const double w = std::sqrt(std::abs(beta_));
  const math::SinCos turn =
      beta_ > 0 ? math::sin_cos(w * s) : math::SinCos{math::sinh(w * s), math::cosh(w * s)};
  const double g1 = turn.sin / w;
  return {turn.cos, g1, (1 - turn.cos) / beta_, (s - g1) / beta_};
}

double Conic::time_at(double s) const { return q_ * s + mu_ * e_ * functions(s).g3; }

// An anomaly at or past the solution, from lower bounds on each term of time_at.
double Conic::anomaly_bound(double time) const {
  double bound = time / q_;
  if (e_ > 0) bound = std::min(bound, math::cbrt(pi * pi * time / (mu_ * e_)));
  const double w = std::sqrt(std::abs(beta_));
  if (beta_ > 0) bound = std::min(bound, pi / w);
  if (beta_ < 0)
    bound = std::min(bound, math::asinh((w * w * w * time / mu_ + w * bound) / e_) / w);
  return bound;
}

double Conic::anomaly_after(double time) const {
  if (beta_ > 0) time = std::remainder(time, 2 * pi * mu_ / (beta_ * std::sqrt(beta_)));
  const double wanted = std::abs(time);
  const auto newton = [&](double s) {
    const Universal g = functions(s);
    return s - (q_ * s + mu_ * e_ * g.g3 - wanted) / (q_ + mu_ * e_ * g.g2);
  };
  // Time is convex in s up to apocentre, so from above Newton's method falls steadily to the root.
  double s = anomaly_bound(wanted);
  double next = newton(s);
  while (next < s) {
    s = next;
    next = newton(s);
  }
  return std::copysign(next, time);
}

double Conic::anomaly_at(double x, double y) const {
  const double g1 = y / angular_momentum();
  const double w = std::sqrt(std::abs(beta_));
  if (beta_ > 0) return math::atan2(w * g1, 1 - beta_ * (q_ - x) / mu_) / w;
  return beta_ < 0 ? math::asinh(w * g1) / w : g1;
}

}  // namespace orrery
