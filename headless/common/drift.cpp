#include "drift.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace orrery::cli {
namespace {

double relative(double error, double scale) { return scale > 0 ? error / scale : 0; }

}  // namespace

std::optional<std::string> energy_warning(double error) {
  constexpr double tolerable = 0.01;
  if (!(error > tolerable)) return std::nullopt;
  return fmt::format("the relative energy error is {:.2g}: the step is too long for this scene",
                     error);
}

Budget::Budget(const World& world) : totals(world.totals()) {
  const Totals booked = world.booked();
  totals = {totals.energy - booked.energy, totals.momentum - booked.momentum,
            totals.angular_momentum - booked.angular_momentum};
  for (const BodyId id : world.ids()) {
    const Body body = world.body(id);
    const double speed = norm(body.motion.velocity);
    kinetic += body.mass * speed * speed / 2;
    momenta += body.mass * speed;
    angular_momenta += body.mass * speed * norm(body.motion.position);
  }
}

Drift Budget::drift_to(const Budget& later) const {
  // A system that is only just bound has no energy of its own to compare with.
  const double energy = std::abs(totals.energy);
  const double energy_scale = energy > 1e-12 * kinetic ? energy : std::max(kinetic, later.kinetic);
  return {relative(std::abs(later.totals.energy - totals.energy), energy_scale),
          relative(norm(later.totals.momentum - totals.momentum), std::max(momenta, later.momenta)),
          relative(norm(later.totals.angular_momentum - totals.angular_momentum),
                   std::max(angular_momenta, later.angular_momenta))};
}

}  // namespace orrery::cli
