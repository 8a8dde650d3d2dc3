// How bright a body looks.
#include <map>

#include "orbit/osculating.hpp"
#include "orrery/internal/appearance.hpp"
#include "orrery/internal/helpers.hpp"
#include "sky/geometry.hpp"

namespace orrery::sky {
namespace {

// Each of these is for 1 au from the Sun and from the observer.

// Bowell and others 1989.
double asteroid_magnitude(const Brightness& own, double phase_deg) {
  const auto [sin, cos] = math::sin_cos_deg(phase_deg / 2);
  const auto law = [tangent = sin / cos](double scale, double power) {
    return math::exp(-scale * math::pow(tangent, power));
  };
  return own.h - 2.5 * math::log10((1 - own.g) * law(3.33, 0.63) + own.g * law(1.87, 1.22));
}

// The sine of the tilt of Saturn's rings, as a mean of the Sun's view and the observer's.
double ring_tilt(const Vec3& lit, const Vec3& seen) {
  const math::SinCos ra = math::sin_cos_deg(40.589);
  const math::SinCos dec = math::sin_cos_deg(83.537);
  const Vec3 pole = equatorial_to_ecliptic({dec.cos * ra.cos, dec.cos * ra.sin, dec.sin});
  return std::sqrt(std::max(dot(pole, unit(lit)) * dot(pole, unit(seen)), 0.0));
}

// The planets' are those of Mallama and Hilton (2018), without the seasons of Mars and Uranus.
// The Moon's is Allen's (1976).
std::optional<double> known_magnitude(std::string_view name, double a, const Vec3& lit,
                                      const Vec3& seen) {
  const auto series = [&](std::initializer_list<double> terms) {
    double sum = 0;
    for (auto term = std::rbegin(terms); term != std::rend(terms); ++term) sum = sum * a + *term;
    return sum;
  };
  if (name == "Moon") return series({0.21, 0.026, 0, 0, 4e-9});
  if (name == "Mercury")
    return series({-0.613, 6.3280e-2, -1.6336e-3, 3.3644e-5, -3.4265e-7, 1.6893e-9, -3.0334e-12});
  if (name == "Venus" && a > 163.7) return series({236.05828, -2.81914, 8.39034e-3});
  if (name == "Venus") return series({-4.384, -1.044e-3, 3.687e-4, -2.814e-6, 8.938e-9});
  if (name == "Mars") return series({-1.601, 2.267e-2, -1.302e-4});
  if (name == "Jupiter") return series({-9.395, -3.7e-4, 6.16e-4});
  if (name == "Saturn")
    return series({-8.914, 0.026}) - ring_tilt(lit, seen) * (1.825 + 0.378 * math::exp(-2.25 * a));
  if (name == "Uranus") return series({-7.110, 6.587e-3, 1.045e-4});
  if (name == "Neptune") return -7.00;
  if (name == "Pluto") return series({-1.01, 0.041});
  // From JPL, but for the H of Pallas and Vesta, which are the Minor Planet Center's.
  static const std::map<std::string_view, Brightness> asteroids{{"Ceres", {3.33, 0.12}},
                                                                {"Pallas", {4.12, 0.11}},
                                                                {"Vesta", {3.25, 0.32}},
                                                                {"Apophis", {19.09, 0.24}}};
  const auto found = asteroids.find(name);
  return found != asteroids.end() ? std::optional(asteroid_magnitude(found->second, a))
                                  : std::nullopt;
}

}  // namespace

std::optional<double> magnitude_of(std::string_view name, const std::optional<Brightness>& given,
                                   const Vec3& lit, const Vec3& seen) {
  if (name == "Sun") return -26.74 + 5 * math::log10(norm(seen));
  const double phase_deg = angle_between(lit, seen) / degree;
  const auto own =
      given ? asteroid_magnitude(*given, phase_deg) : known_magnitude(name, phase_deg, lit, seen);
  if (!own || !std::isfinite(*own)) return std::nullopt;
  return *own + 5 * math::log10(norm(lit) * norm(seen));
}

}  // namespace orrery::sky
