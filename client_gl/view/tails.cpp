#include "view/tails.hpp"

#include "assets/brush.hpp"

namespace orrery::client {
namespace {

constexpr std::size_t most_tails = 8;
constexpr int grains = 1400;       // In each tail.
constexpr double snow_line = 3.5;  // au. Ice evaporates inside it.
constexpr double longest = 0.5;    // au
constexpr Colour gas_colour{110, 170, 255};
constexpr Colour dust_colour{255, 236, 200};

// Light pushes a grain away from the star with a share beta of gravity. After a time t it has gone
// beta g t^2 / 2 outward, and the orbit's turning leaves it 2 w t / 3 of that behind (Finson and
// Probstein 1968, to the lowest order in t).
void draw_tail(Picture& picture, const Vec3& sight, const Motion& orbit, double mu) {
  const Eye& eye = picture.eye;
  const double r = norm(orbit.position);
  const double activity = ramp(snow_line, 0.6, r);
  const double length = longest * activity * std::min(r, 1.0);
  const double points = length / eye.au_per_point(sight);
  if (points < 4) return;
  const Vec3 outward = orbit.position / r;
  const Vec3 sideways = (orbit.velocity - dot(orbit.velocity, outward) * outward) / r;
  const double oldest = r * std::sqrt(2 * length / mu);
  std::mt19937 dice(1);
  const auto add = [&](const Vec3& offset, double spread, Colour colour, double opacity) {
    const glm::vec3 way = random_place(dice).direction;
    const Vec3 grain = sight + offset + spread * roll(dice) * Vec3{way.x, way.y, way.z};
    const double size = std::clamp(1.2 * spread / eye.au_per_point(grain), 2.5, 40.0);
    picture.add_dot(grain, size * eye.viewport.scale,
                    ink(colour, opacity * std::min(points / (12 * size), 1.0)));
  };
  for (int k = 0; k < grains; ++k) {
    const double age = roll(dice);
    const double out = length * age * age * (0.15 + 0.6 * roll(dice));
    add(out * (outward - 2 * oldest * age / 3 * sideways), length * (0.004 + 0.04 * age),
        dust_colour, 0.03 * (1 - age));
    add(length * age * outward, length * (0.003 + 0.014 * age), gas_colour, 0.035 * (1 - age));
  }
}

}  // namespace

void draw_tails(Picture& picture, const Moment& moment) {
  const Roster& roster = moment.roster();
  if (!roster.light) return;
  const Motion star = moment.motion(*roster.light);
  std::vector<std::pair<double, std::size_t>> active;
  for (const std::size_t i : roster.comets) {
    const double r = norm(moment.position(i) - star.position);
    if (r > 0 && r < snow_line) active.emplace_back(r, i);
  }
  std::ranges::sort(active);
  active.resize(std::min(active.size(), most_tails));
  for (const auto& [r, i] : active)
    draw_tail(picture, picture.eye.sight(moment.position(i)), moment.motion(i) - star,
              roster.masses[*roster.light]);
}

}  // namespace orrery::client
