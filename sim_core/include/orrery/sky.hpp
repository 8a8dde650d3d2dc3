// What is seen from Earth: places in the sky, risings and settings, and eclipses.
//
// These only look at a world. They call ERFA, so their last digits may differ between machines.
// Each needs bodies named Sun, Earth and Moon, and throws InputError.
#pragma once

#include <array>
#include <functional>
#include <optional>
#include <string_view>
#include <vector>

#include "orrery/scene.hpp"

namespace orrery {

/// Geodetic, on the WGS84 ellipsoid.
struct Site {
  double lat_deg = 0;
  double lon_deg = 0;  ///< East is positive.
  double height_m = 0;
};

/// An observatory's code of the MPC, or "LAT,LON[,HEIGHT_M]". Empty for 500, the geocentre.
std::optional<Site> parse_site(std::string_view text);

/// Where an impact is. On the Moon the latitude is that of a sphere.
struct ImpactPlace {
  /// Where a body crosses a height of 100 km on its way down to Earth.
  struct Entry {
    Date date;
    Site site;
    double speed = 0;  ///< About Earth's centre, au/tu.
  };
  Site ground;  ///< As if there were no air.
  std::optional<Entry> entry{};
};

ImpactPlace place_of(const Landing& landing, const Date& date);

struct Sighting {
  Date date;
  double ra_deg = 0;  ///< Astrometric: in the ICRF, where the body was when its light left.
  double dec_deg = 0;
  /// Apparent: with the Sun's deflection and aberration, for the true equator and equinox of date.
  double ra_app_deg = 0;
  double dec_app_deg = 0;
  std::optional<double> az_deg{};  ///< From north through east. The geocentre has no horizon.
  std::optional<double> el_deg{};  ///< Without refraction.
  double range = 0;                ///< au
  double range_rate = 0;           ///< au/tu
  double elongation_deg = 0;       ///< From the Sun.
  double phase_deg = 0;            ///< The angle at the body between the Sun and the observer.
  double diameter_arcsec = 0;
  std::optional<double> magnitude{};  ///< Visual, if the body's brightness is known.
};

/// Orrery knows the brightness of the Sun, the Moon, the planets and the catalogue's asteroids.
/// It looks from a moment `later` than the world's, which may be up to a minute either way.
Sighting observe(const World& world, BodyId body, const std::optional<Site>& site = {},
                 const std::optional<Brightness>& brightness = {}, const Duration& later = {});

/// As the air lifts it, at 10 degrees Celsius and 1010 hPa.
double refracted_elevation(double el_deg);

using Progress = std::function<void(double)>;  ///< Told the share that is done.

/// The body's upper edge crosses the horizon, with 34' of refraction.
struct HorizonCrossing {
  Date date;
  bool rises = false;
  double az_deg = 0;
};

/// From the scene's start to its end.
std::vector<HorizonCrossing> find_horizon_crossings(Scene scene, BodyId body, const Site& site,
                                                    const Execution& execution = {},
                                                    const Progress& progress = {});

/// For a site, the type, the date and the magnitude are those of the most that is above its
/// horizon.
struct Eclipse {
  enum class Type { total, annular, hybrid, partial, penumbral };
  bool is_solar = false;
  Type type = Type::partial;
  Date date{};       ///< Of the greatest eclipse.
  double gamma = 0;  ///< Earth radii from the shadow's axis to the shaded body, north positive.
  /// The share of the diameter that is covered. In a total or annular eclipse of the Sun it is the
  /// Moon's diameter over the Sun's.
  double magnitude = 0;
  /// Where a solar eclipse is greatest, or the Moon is overhead.
  double lat_deg = 0;
  double lon_deg = 0;
  /// Of the deepest phase, at that place. Empty for a partial solar eclipse with no site.
  std::optional<Duration> duration{};
  /// When it begins, when totality or the ring begins and ends, and when it ends. A solar eclipse
  /// has them only for a site.
  std::array<std::optional<Date>, 4> contacts{};
  std::optional<double> el_deg{};  ///< Of the eclipsed body at `date`, for a site.
};

/// In order of date. With a site, those of which some part is above its horizon.
std::vector<Eclipse> find_eclipses(Scene scene, const Date& from, const Date& to,
                                   const std::optional<Site>& site = {},
                                   const Execution& execution = {}, const Progress& progress = {});

}  // namespace orrery
