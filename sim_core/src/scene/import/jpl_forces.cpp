#include "scene/import/jpl_forces.hpp"

#include "orrery/error.hpp"
#include "orrery/units.hpp"
#include "text/designation.hpp"

namespace orrery::listing {
namespace {

// Sunlight's pressure at 1 au over the Sun's pull there, in kg/m^2, with the IAU's nominal
// irradiance of 1,361 W/m^2. AMRAT is an effective area, which includes what is reflected.
constexpr double beta_per_area = 1361 / (1000 * units::light_km_s) /
                                 (1000 * units::gm_sun_km3_s2 / (units::au_km * units::au_km));

constexpr Outgassing inverse_square{.aln = 1, .r0 = 1, .nm = 2, .nk = 0};

// An A/ object has a comet's orbit and no coma. JPL fits 1I and 3I with the inverse square.
bool has_water(std::string_view name) {
  const Designation designation = canonical(designation_of(name));
  return designation.comet && !name.starts_with("A/") && designation.code != "1I" &&
         designation.code != "3I";
}

}  // namespace

std::shared_ptr<const ForceParameters> jpl_forces(
    FunctionRef<std::optional<double>(std::string_view)> parameter, std::string_view name) {
  ForceParameters parameters;
  parameters.beta = parameter("AMRAT").value_or(0) * beta_per_area;
  if (parameters.beta < 0) throw InputError("AMRAT must not be negative");
  parameters.push =
      Vec3{parameter("A1").value_or(0), parameter("A2").value_or(0), parameter("A3").value_or(0)} /
      (units::speed_au_d * units::speed_au_d);
  if (parameters.push == Vec3{})
    return parameters.beta == 0 ? nullptr : std::make_shared<const ForceParameters>(parameters);

  const bool states_law = parameter("ALN") || parameter("R0") || parameter("NM") || parameter("NK");
  const Outgassing usual = states_law || has_water(name) ? Outgassing{} : inverse_square;
  Outgassing law{parameter("ALN").value_or(usual.aln),
                 parameter("R0").value_or(usual.r0),
                 parameter("NM").value_or(usual.nm),
                 parameter("NN").value_or(usual.nn),
                 parameter("NK").value_or(usual.nk),
                 parameter("DT").value_or(0) * units::day_s / units::tu_s};
  if (!(law.r0 > 0)) throw InputError("R0 must be above zero");
  if (law.nk == 0) law.nn = inverse_square.nn;  // It has no effect then.
  parameters.comet = law != inverse_square;
  if (parameters.comet) parameters.outgassing = law;
  return std::make_shared<const ForceParameters>(parameters);
}

}  // namespace orrery::listing
