#include "orbit/b_plane.hpp"

#include <cmath>

namespace orrery {

// With h = r x v and the Laplace vector m = v x h - mu r / |r|, the incoming asymptote lies along
// mu m + v_inf h x m. The aim point is then eta x h / v_inf. Both hold for a radial fall too.
std::optional<BPlane> b_plane_of(const Motion& apart, double mu, const Vec3& planet_velocity) {
  const auto& [r, v] = apart;
  const double speed = std::sqrt(dot(v, v) - 2 * mu / norm(r));
  const Vec3 h = cross(r, v);
  const Vec3 laplace = cross(v, h) - (mu / norm(r)) * r;
  const Vec3 along = mu * laplace + speed * cross(h, laplace);
  const Vec3 eta = along / norm(along);
  const Vec3 behind = dot(planet_velocity, eta) * eta - planet_velocity;
  const Vec3 zeta = behind / norm(behind);
  const Vec3 aim = cross(eta, h) / speed;
  const BPlane found{dot(aim, cross(eta, zeta)), dot(aim, zeta), speed};
  return std::isfinite(found.xi) && std::isfinite(found.zeta) ? std::optional(found) : std::nullopt;
}

}  // namespace orrery
