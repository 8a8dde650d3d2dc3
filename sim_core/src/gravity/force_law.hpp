// Which terms beyond Newton's apply to a set of massive bodies, and what they need to know.
#pragma once

#include <span>
#include <vector>

#include "orrery/settings.hpp"
#include "orrery/units.hpp"
#include "state/bodies.hpp"

namespace orrery {

inline constexpr double light_speed = units::light_km_s / units::speed_km_s;
inline constexpr double inverse_light2 = 1 / (light_speed * light_speed);

// A lighter body's field is Newton's. For it, G m / c^2 is under 1.5 mm, and that is the scale of
// what its relativistic terms would shift a satellite by in a radian of its orbit.
constexpr bool bends_space(double mass) { return mass >= 1e-9; }

// A body whose field, apart from that of a point, depends on the position alone.
struct Figure {
  std::size_t index = 0;
  Traits traits;
  double inverse_square = 0;  // k in the potential -m k / r^2.
};

struct ForceLaw {
  // With `by_potential`, relativity is the heaviest body's potential -3 (m / c r)^2, which turns
  // the pericentres at the right rate (Nobili and Roxburgh 1986) and needs no velocities.
  void prepare(Forces forces, bool by_potential, const Bodies& massive);

  bool eih = false;  // The equations of Einstein, Infeld and Hoffmann.
  bool pushes = false;
  std::size_t star = 0;
  std::vector<Figure> figures;
};

// On a body that moves in this way about the star: light, outgassing and the Yarkovsky effect.
Vec3 push_on(const Traits& traits, const Motion& motion, double star_mass);
inline bool is_pushed(const Traits& traits) { return traits.beta != 0 || traits.push != Vec3{}; }

// What the terms add to the energy.
double extra_energy(const ForceLaw& law, const Bodies& massive);

}  // namespace orrery
