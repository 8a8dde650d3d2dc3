#include "gravity/force_law.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "math/elementary.hpp"

namespace orrery {
namespace {

// The sublimation of water ice, which is one at 1 au (Marsden, Sekanina and Yeomans 1973).
double outgassing(double r) {
  if (r > 20) return 0;  // It is under 2e-23.
  const double x = math::log(r / 2.808);
  return 0.1112620426 * math::exp(-2.15 * x - 4.6142 * math::log(1 + math::exp(5.093 * x)));
}

// For each unit of both masses.
double potential_of(const Figure& figure, const Vec3& offset) {
  const double r = norm(offset);
  const double u = dot(offset, figure.traits.pole) / r;
  const double ratio = figure.traits.zonal_radius / r;
  double sum = 0;
  double power = ratio;
  double lower = 1;
  double legendre = u;
  double n = 1;
  for (const double j : figure.traits.zonal) {
    lower = std::exchange(legendre, ((2 * n + 1) * u * legendre - n * lower) / (n + 1));
    n += 1;
    power *= ratio;
    sum += j * power * legendre;
  }
  return (sum - figure.inverse_square / r) / r;
}

double eih_energy(const Bodies& bodies) {
  const double* mass = bodies.column(Bodies::mass);
  double sum = 0;
  for (std::size_t i = 0; i < bodies.size(); ++i) {
    const auto [x, v] = bodies.motion(i);
    double potential = 0;
    double pairs = 0;
    for (std::size_t j = 0; j < bodies.size(); ++j) {
      const auto [y, w] = bodies.motion(j);
      const double r = norm(y - x);
      if (r == 0) continue;
      potential += mass[j] / r;
      pairs += mass[j] / r *
               (3 * dot(v, v) - 3.5 * dot(v, w) - dot(y - x, v) * dot(y - x, w) / (2 * r * r));
    }
    sum += mass[i] * (0.375 * dot(v, v) * dot(v, v) + (pairs + potential * potential) / 2);
  }
  return sum * inverse_light2;
}

}  // namespace

void ForceLaw::prepare(Forces forces, bool by_potential, const Bodies& massive) {
  figures.clear();
  eih = pushes = false;
  if (massive.empty() || forces == Forces::newton) return;
  star = massive.heaviest();
  pushes = includes(forces, Forces::nongravitational);
  eih = includes(forces, Forces::relativity) && !by_potential &&
        bends_space(massive.column(Bodies::mass)[star]);
  for (const auto& [index, traits] : massive.specials()) {
    if (includes(forces, Forces::oblateness) && traits->zonal != Traits{}.zonal) {
      figures.push_back({index, *traits});
    }
  }
  if (includes(forces, Forces::relativity) && by_potential) {
    const auto found = std::ranges::find(figures, star, &Figure::index);
    (found != figures.end() ? *found : figures.emplace_back(Figure{star, {}})).inverse_square =
        3 * massive.column(Bodies::mass)[star] * inverse_light2;
  }
}

Vec3 push_on(const Traits& traits, const Motion& motion, double star_mass) {
  const double r = norm(motion.position);
  if (r == 0) return {};
  const Vec3 outward = motion.position / r;
  // With the drag of Poynting and Robertson (Burns, Lamy and Soter 1979).
  const Vec3 light = (traits.beta * star_mass / (r * r)) *
                     ((1 - dot(motion.velocity, outward) / light_speed) * outward -
                      (1 / light_speed) * motion.velocity);
  if (traits.push == Vec3{}) return light;
  Vec3 normal = cross(outward, motion.velocity);
  if (norm(normal) > 0) normal = normal / norm(normal);
  return light + (traits.comet ? outgassing(r) : 1 / (r * r)) *
                     (traits.push.x * outward + traits.push.y * cross(normal, outward) +
                      traits.push.z * normal);
}

double extra_energy(const ForceLaw& law, const Bodies& massive) {
  const double* mass = massive.column(Bodies::mass);
  double sum = law.eih ? eih_energy(massive) : 0;
  for (const Figure& figure : law.figures) {
    for (std::size_t i = 0; i < massive.size(); ++i) {
      const Vec3 offset = massive.motion(i).position - massive.motion(figure.index).position;
      if (offset != Vec3{}) sum += mass[figure.index] * mass[i] * potential_of(figure, offset);
    }
  }
  return sum;
}

}  // namespace orrery
