// What a position and a velocity say at once about their conic, and the frames along it.
#pragma once

#include <cmath>
#include <numbers>

#include "math/elementary.hpp"
#include "orrery/vec3.hpp"

namespace orrery {

inline constexpr double full_turn = 2 * std::numbers::pi;

// Zero stays zero.
inline Vec3 unit(const Vec3& v) {
  const double length = norm(v);
  return length > 0 ? v / length : v;
}

// Some unit vector at right angles to this one.
inline Vec3 any_across(const Vec3& v) {
  return unit(cross(v, std::abs(v.z) < 0.9 * norm(v) ? Vec3{0, 0, 1} : Vec3{1, 0, 0}));
}

inline double angle_between(const Vec3& a, const Vec3& b) {
  return math::atan2(norm(cross(a, b)), dot(a, b));
}

// About a unit axis.
inline Vec3 turned(const Vec3& v, const Vec3& axis, double angle) {
  const auto [sin, cos] = math::sin_cos(angle);
  return cos * v + sin * cross(axis, v) + ((1 - cos) * dot(axis, v)) * axis;
}

// x is prograde, y normal and z outward. An axis that does not exist is zero.
struct OrbitFrame {
  explicit OrbitFrame(const Motion& relative)
      : prograde(unit(relative.velocity)),
        normal(unit(cross(relative.position, relative.velocity))),
        outward(cross(prograde, normal)) {}

  [[nodiscard]] Vec3 to_space(const Vec3& v) const {
    return v.x * prograde + v.y * normal + v.z * outward;
  }
  [[nodiscard]] Vec3 from_space(const Vec3& v) const {
    return {dot(v, prograde), dot(v, normal), dot(v, outward)};
  }

  Vec3 prograde, normal, outward;
};

inline double period_of(double a, double mu) { return full_turn * a * std::sqrt(a / mu); }

// At an apsis, of the orbit that has its other one at `opposite`.
inline double apsis_speed(double radius, double opposite, double mu) {
  return std::sqrt(2 * mu * opposite / (radius * (radius + opposite)));
}

struct Osculating {
  Osculating(const Motion& relative, double gm)
      : mu(gm),
        energy(dot(relative.velocity, relative.velocity) / 2 - gm / norm(relative.position)),
        momentum(cross(relative.position, relative.velocity)),
        toward_pericentre(cross(relative.velocity, momentum) / gm - unit(relative.position)) {}

  [[nodiscard]] double e() const { return norm(toward_pericentre); }
  [[nodiscard]] double semi_latus() const { return dot(momentum, momentum) / mu; }
  [[nodiscard]] double pericentre() const { return semi_latus() / (1 + e()); }

  // For an ellipse.
  [[nodiscard]] double a() const { return -mu / (2 * energy); }
  [[nodiscard]] double apocentre() const { return 2 * a() - pericentre(); }
  [[nodiscard]] double period() const { return period_of(a(), mu); }

  // Where it crosses a unit direction of its plane.
  [[nodiscard]] Motion toward(const Vec3& direction) const {
    return {(semi_latus() / (1 + dot(toward_pericentre, direction))) * direction,
            cross(momentum, toward_pericentre + direction) / semi_latus()};
  }

  double mu;
  double energy;
  Vec3 momentum;
  Vec3 toward_pericentre;  // Its length is e.
};

}  // namespace orrery
