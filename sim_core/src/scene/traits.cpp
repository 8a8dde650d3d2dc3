#include "scene/traits.hpp"

#include <cmath>

#include "math/elementary.hpp"
#include "orrery/elements.hpp"
#include "orrery/error.hpp"
#include "orrery/internal/helpers.hpp"

namespace orrery {
namespace {

Vec3 pole_of(const TraitsInput& input) {
  if (input.pole) {
    if (input.pole_ra_deg || input.pole_dec_deg)
      throw InputError("give the pole as a vector or as angles, not both");
    const double length = norm(*input.pole);
    if (!(length > 0 && std::isfinite(length))) throw InputError("the pole needs a direction");
    return std::abs(length - 1) < 1e-12 ? *input.pole
                                        : *input.pole / length;  // A saved one keeps its bits.
  }
  if (!input.pole_ra_deg && !input.pole_dec_deg) return Traits{}.pole;
  if (!input.pole_ra_deg || !input.pole_dec_deg)
    throw InputError("a pole needs both pole_ra and pole_dec");
  if (std::abs(*input.pole_dec_deg) > 90)
    throw InputError("pole_dec must be from -90 to 90 degrees");
  const math::SinCos ra = math::sin_cos_deg(*input.pole_ra_deg);
  const math::SinCos dec = math::sin_cos_deg(*input.pole_dec_deg);
  return equatorial_to_ecliptic({dec.cos * ra.cos, dec.cos * ra.sin, dec.sin});
}

}  // namespace

std::shared_ptr<const Traits> make_traits(const TraitsInput& input, double radius) {
  if (input == TraitsInput{}) return nullptr;
  const auto at = [&](std::size_t k) { return input.numbers[k].value_or(0) + 0.0; };
  const Traits traits{pole_of(input),
                      {at(0), at(1), at(2), at(3), at(4)},
                      input.j_radius.value_or(radius),
                      at(5),
                      {at(6), at(7), at(8)},
                      input.comet};
  if (traits.beta < 0 || traits.zonal_radius < 0)
    throw InputError("beta and j_radius must not be negative");
  if (traits.zonal != Traits{}.zonal && traits.zonal_radius == 0) {
    throw InputError("zonal terms need a radius or a j_radius");
  }
  return std::make_shared<const Traits>(traits);
}

}  // namespace orrery
