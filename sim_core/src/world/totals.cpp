#include "world/totals.hpp"

#include "math/wide.hpp"

namespace orrery {
namespace {

class VectorSum {
 public:
  void add(const Vec3& term) {
    x_.add(term.x);
    y_.add(term.y);
    z_.add(term.z);
  }
  [[nodiscard]] Vec3 value() const { return {x_.value(), y_.value(), z_.value()}; }

 private:
  math::Sum x_, y_, z_;
};

void book(Simulation& sim, std::size_t index, double mass) {
  const auto [position, velocity] = sim.state.massive.motion(index);
  Ledger& ledger = sim.state.ledger;
  ledger.energy += mass * (dot(velocity, velocity) / 2 +
                           sim.gravity.direct().potential_at(sim.state.massive, index));
  ledger.momentum = ledger.momentum + mass * velocity;
  ledger.angular_momentum = ledger.angular_momentum + mass * cross(position, velocity);
}

}  // namespace

Totals measure_totals(const Simulation& sim) {
  const Bodies& bodies = sim.state.massive;
  math::Sum energy;
  VectorSum momentum;
  VectorSum angular_momentum;
  for (std::size_t i = 0; i < bodies.size(); ++i) {
    const double mass = bodies.column(Bodies::mass)[i];
    const auto [position, velocity] = bodies.motion(i);
    energy.add(mass * dot(velocity, velocity) / 2);
    momentum.add(mass * velocity);
    angular_momentum.add(mass * cross(position, velocity));
  }
  energy.add(sim.gravity.potential_energy(bodies));
  energy.add(sim.gravity.extra_energy(bodies));
  return {energy.value(), momentum.value(), angular_momentum.value()};
}

void book_extra_energy(Simulation& sim, double sign) {
  if (sim.state.settings.forces == Forces::newton) return;
  sim.state.ledger.energy += sign * sim.gravity.extra_energy(sim.state.massive);
}

void book_out(Simulation& sim, std::size_t index) {
  double& mass = sim.state.massive.column(Bodies::mass)[index];
  book(sim, index, -mass);
  mass = 0;
}

void book_in(Simulation& sim, std::size_t index, double mass) {
  sim.state.massive.column(Bodies::mass)[index] = mass;
  book(sim, index, mass);
}

}  // namespace orrery
