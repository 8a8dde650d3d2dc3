// The IAU's precession of 2000 and its nutation 2000B, which is good to a milliarcsecond. The
// pole's wandering over the ground, up to 0.5 arcseconds, is left out.
#include "sky/earth.hpp"

#include <erfa.h>
#include <erfam.h>

#include <algorithm>

#include "math/elementary.hpp"
#include "orrery/internal/appearance.hpp"
#include "orrery/internal/helpers.hpp"
#include "orrery/units.hpp"
#include "time/wide_time.hpp"

namespace orrery::sky {
namespace {

constexpr double metres_in_au = 1000 * units::au_km;
constexpr double turning_rate = 7.292115e-5 * units::tu_s;  // Radians for each tu.
constexpr double first_utc_year = 1960;

// TT - UT1 in seconds, by year (Morrison, Stephenson, Hohenkerk and Zawilski 2021).
constexpr auto past_lags = std::to_array<std::pair<double, double>>(
    {{-700, 20050}, {-600, 18468}, {-500, 16940}, {-400, 15474}, {-300, 14081}, {-200, 12773},
     {-100, 11558}, {0, 10441},    {100, 9405},   {200, 8425},   {300, 7476},   {400, 6535},
     {500, 5587},   {600, 4652},   {700, 3760},   {800, 2943},   {900, 2230},   {1000, 1650},
     {1100, 1223},  {1200, 915},   {1300, 681},   {1400, 482},   {1500, 292},   {1600, 109.1},
     {1625, 72.8},  {1650, 44.0},  {1675, 24.4},  {1700, 14.1},  {1725, 12.4},  {1750, 16.9},
     {1775, 21.2},  {1800, 18.4},  {1825, 14.1},  {1850, 9.3},   {1860, 9.0},   {1870, 2.4},
     {1880, -3.2},  {1890, -3.9},  {1900, -2.0},  {1910, 11.1},  {1920, 21.6},  {1930, 24.4},
     {1940, 24.4},  {1950, 28.9},  {1960, 33.1}});

// UTC is kept within 0.9 s of UT1, which is the angle that Earth has turned through.
Date ut1_of(const Date& date) {
  const double year = 2000 + (date.jd - ERFA_DJ00) / ERFA_DJY;
  if (year >= first_utc_year) return utc_reading(date);
  const auto* after =
      std::ranges::upper_bound(past_lags, year, {}, &std::pair<double, double>::first);
  const auto [end, end_lag] = *after;
  // Before the table, it grows by 32.5 s with the square of the centuries from 1825.
  const auto tidal = [](double when) { return 32.5e-4 * (when - 1825) * (when - 1825); };
  const double lag =
      after == past_lags.begin()
          ? end_lag + tidal(year) - tidal(end)
          : end_lag + (after[-1].second - end_lag) * (end - year) / (end - after[-1].first);
  return {date.jd, date.residue - lag / units::day_s};
}

}  // namespace

EarthFrame::EarthFrame(const Date& date) {
  double matrix[3][3];  // NOLINT(*-c-arrays): ERFA's.
  eraPnm00b(date.jd, date.residue, matrix);
  const auto row = [&](int k) {
    return equatorial_to_ecliptic({matrix[k][0], matrix[k][1], matrix[k][2]});
  };
  equator = {row(0), row(1), row(2)};
  const Date ut1 = ut1_of(date);
  const auto [sin, cos] = math::sin_cos(eraGst00b(ut1.jd, ut1.residue));
  ground = {equator.outward({cos, sin, 0}), equator.outward({-sin, cos, 0}), equator.z};
}

std::array<Vec3, 3> earth_axes(const Date& date) {
  const Axes ground = EarthFrame(date).ground;
  return {ground.x, ground.y, ground.z};
}

Observer EarthFrame::observer_at(const std::optional<Site>& site) const {
  if (!site) return {};
  std::array<double, 3> metres{};
  eraGd2gc(ERFA_WGS84, site->lon_deg * ERFA_DD2R, site->lat_deg * ERFA_DD2R, site->height_m,
           metres.data());
  const Vec3 position = ground.outward({metres[0], metres[1], metres[2]}) / metres_in_au;
  const math::SinCos lat = math::sin_cos_deg(site->lat_deg);
  const math::SinCos lon = math::sin_cos_deg(site->lon_deg);
  const Vec3 east = ground.outward({-lon.sin, lon.cos, 0});
  const Vec3 up = ground.outward({lat.cos * lon.cos, lat.cos * lon.sin, lat.sin});
  return {{position, turning_rate * cross(ground.z, position)}, Axes{cross(up, east), east, up}};
}

Site site_of(const Vec3& metres) {
  std::array place{metres.x, metres.y, metres.z};
  Site site;
  eraGc2gd(ERFA_WGS84, place.data(), &site.lon_deg, &site.lat_deg, &site.height_m);
  return {site.lat_deg * ERFA_DR2D, site.lon_deg * ERFA_DR2D, site.height_m};
}

Site EarthFrame::site_under(const Vec3& position) const {
  return site_of(metres_in_au * ground.inward(position));
}

}  // namespace orrery::sky
