// Where an impact is on the ground.
#include <cmath>
#include <numbers>

#include "orrery/forces.hpp"
#include "orrery/internal/event_details.hpp"
#include "orrery/units.hpp"
#include "sky/earth.hpp"

namespace orrery {
namespace {

constexpr double entry_height_m = 100'000;

Site site_on_moon(const Vec3& position, const Date& date) {
  constexpr double degrees = 180 / std::numbers::pi;
  ForceParameters moon;
  force_parameter("iau_rotation").set(moon, naif_moon);
  const Vec3 own = Orientation(moon, date, 0).axes(0).inward(position);
  return {degrees * math::atan2(own.z, norm({own.x, own.y, 0})),
          degrees * math::atan2(own.y, own.x)};
}

// Back along the fall, by Verlet's steps of a tenth of a second. Earth's figure would move the
// place by metres. Even a grazing fall takes less than an hour.
std::optional<ImpactPlace::Entry> entry_before(Motion now, const Date& date) {
  constexpr double step = -0.1 / units::tu_s;
  constexpr double mu = units::gm_earth_km3_s2 / units::gm_sun_km3_s2;
  const sky::EarthFrame frame(date);
  const auto pull = [](const Vec3& r) { return (-mu / (dot(r, r) * norm(r))) * r; };
  double height = frame.site_under(now.position).height_m;
  for (int k = 0; k < 36'000 && height < entry_height_m && dot(now.position, now.velocity) < 0;
       ++k) {
    const Vec3 middle = now.velocity + (step / 2) * pull(now.position);
    const Vec3 position = now.position + step * middle;
    const double earlier = frame.site_under(position).height_m;
    if (earlier >= entry_height_m) {
      const double share = (entry_height_m - height) / (earlier - height);
      const Date then = date + Duration{(k + share) * step};
      return ImpactPlace::Entry{
          then, sky::EarthFrame(then).site_under(now.position + (share * step) * middle),
          norm(middle)};
    }
    now = {position, middle + (step / 2) * pull(position)};
    height = earlier;
  }
  return std::nullopt;
}

}  // namespace

ImpactPlace place_of(const Landing& landing, const Date& date) {
  if (landing.on_moon) return {site_on_moon(landing.motion.position, date)};
  return {sky::EarthFrame(date).site_under(landing.motion.position),
          entry_before(landing.motion, date)};
}

std::vector<std::pair<const char*, double>> details_of(const Event& event, const Date& epoch) {
  std::vector<std::pair<const char*, double>> all;
  if (const auto& plane = event.b_plane) {
    all = {{"b_xi_km", plane->xi * units::au_km},
           {"b_zeta_km", plane->zeta * units::au_km},
           {"v_inf_km_s", plane->speed * units::speed_km_s}};
  }
  if (!event.landing) return all;
  // The last digits differ between machines.
  const auto add = [&](const char* name, double value) {
    all.emplace_back(name, std::round(value * 1e5) / 1e5);
  };
  const auto [ground, entry] = place_of(*event.landing, epoch + event.time);
  add("lat_deg", ground.lat_deg);
  add("lon_deg", ground.lon_deg);
  if (!entry) return all;
  all.emplace_back("entry_jd_tdb", entry->date.jd);
  add("entry_lat_deg", entry->site.lat_deg);
  add("entry_lon_deg", entry->site.lon_deg);
  add("entry_speed_km_s", entry->speed * units::speed_km_s);
  return all;
}

}  // namespace orrery
