#include "drift.hpp"

#include <algorithm>
#include <cmath>

namespace orrery::cli {
namespace {

double relative(double error, double scale) { return scale > 0 ? error / scale : 0; }

}  // namespace

Budget::Budget(const World& world) : totals_(world.totals()) {
  const Totals booked = world.booked();
  totals_ = {totals_.energy - booked.energy, totals_.momentum - booked.momentum,
             totals_.angular_momentum - booked.angular_momentum};
  for (const BodyId id : world.ids()) {
    const Body body = world.body(id);
    const double speed = norm(body.motion.velocity);
    kinetic_ += body.mass * speed * speed / 2;
    momenta_ += body.mass * speed;
    angular_momenta_ += body.mass * speed * norm(body.motion.position);
  }
}

Drift Budget::drift_to(const Budget& later) const {
  // A system that is only just bound has no energy of its own to compare with.
  const double energy = std::abs(totals_.energy);
  const double energy_scale =
      energy > 1e-12 * kinetic_ ? energy : std::max(kinetic_, later.kinetic_);
  return {
      relative(std::abs(later.totals_.energy - totals_.energy), energy_scale),
      relative(norm(later.totals_.momentum - totals_.momentum), std::max(momenta_, later.momenta_)),
      relative(norm(later.totals_.angular_momentum - totals_.angular_momentum),
               std::max(angular_momenta_, later.angular_momenta_))};
}

}  // namespace orrery::cli
