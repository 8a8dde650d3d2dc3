#include "play/turning_frame.hpp"

namespace orrery::client {

TurningFrame::TurningFrame(const Motion& first, double first_mass, const Motion& second,
                           double second_mass) {
  const auto [r, v] = second - first;
  if (first_mass + second_mass > 0) second_share = second_mass / (first_mass + second_mass);
  origin = first + second_share * Motion{r, v};
  separation = norm(r);
  if (separation == 0) return;
  spin = cross(r, v) / (separation * separation);
  axes.x = r / separation;
  // A pair that moves along its own line has no plane, and takes the ecliptic's if it can.
  const Vec3 up = norm(spin) > 0 ? spin : std::abs(axes.x.z) < 0.99 ? Vec3{0, 0, 1} : Vec3{1, 0, 0};
  axes.y = unit(cross(up, axes.x));
  axes.z = cross(axes.x, axes.y);
}

Motion TurningFrame::to_local(const Motion& motion) const {
  const auto [r, v] = motion - origin;
  return {axes.to_local(r), axes.to_local(v - cross(spin, r))};
}

std::array<Vec3, 5> TurningFrame::lagrange_points() const {
  const double mu = second_share;
  // In units of the separation, the outward force on the axis rises from pole to pole.
  const auto balance = [&](double low, double high) {
    for (int i = 0; i < 52; ++i) {
      const double x = (low + high) / 2;
      const double from_first = x + mu;
      const double from_second = from_first - 1;
      const double force = x - (1 - mu) / (from_first * std::abs(from_first)) -
                           mu / (from_second * std::abs(from_second));
      (force > 0 ? high : low) = x;
    }
    return Vec3{separation * low, 0, 0};
  };
  const double height = std::numbers::sqrt3 / 2;
  std::array points{balance(-mu, 1 - mu), balance(1 - mu, 2), balance(-2, -mu),
                    separation * Vec3{0.5 - mu, height, 0},
                    separation * Vec3{0.5 - mu, -height, 0}};
  if (mu > 0.5) std::swap(points[1], points[2]), std::swap(points[3], points[4]);
  return points;
}

}  // namespace orrery::client
