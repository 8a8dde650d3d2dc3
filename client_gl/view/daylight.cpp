#include "view/daylight.hpp"

#include "assets/brush.hpp"

namespace orrery::client {
namespace {

struct Hour {
  double elevation;  // Of the Sun, in degrees.
  glm::vec3 zenith, rim, dusk;
  double limit;
};

// Earth's. Twilight is civil down to -6 degrees, nautical to -12 and astronomical to -18.
const auto hours = std::to_array<Hour>({
    {-18, {0.003, 0.005, 0.012}, {0.016, 0.021, 0.036}, {0, 0, 0}, darkest_limit},
    {-12, {0.006, 0.011, 0.032}, {0.020, 0.030, 0.062}, {0.05, 0.035, 0.022}, 5.3},
    {-6, {0.014, 0.032, 0.095}, {0.045, 0.065, 0.130}, {0.46, 0.16, 0.025}, 2},
    {0, {0.045, 0.105, 0.270}, {0.260, 0.250, 0.300}, {1.10, 0.38, 0.04}, -2.5},
    {6, {0.065, 0.160, 0.440}, {0.400, 0.470, 0.580}, {0.45, 0.22, 0.03}, -3.6},
    {20, {0.075, 0.200, 0.600}, {0.440, 0.600, 0.820}, {0, 0, 0}, -3.9},
});

// Under the Moon's shadow, the light comes in from beyond it, all round the horizon.
const Hour totality{0, {0.008, 0.016, 0.050}, {0.022, 0.036, 0.080}, {0.50, 0.22, 0.04}, 2.2};

constexpr float earths_depth = 0.16F;
constexpr Rgb meadow = 0x56643c;

Hour between(const Hour& a, const Hour& b, double share) {
  const auto t = static_cast<float>(share);
  // Light grows by factors, and not by equal amounts.
  const auto mix = [&](glm::vec3 x, glm::vec3 y) { return x * glm::pow(y / x, glm::vec3(t)); };
  return {0, mix(a.zenith, b.zenith), mix(a.rim, b.rim), glm::mix(a.dusk, b.dusk, t),
          std::lerp(a.limit, b.limit, share)};
}

Hour hour_at(double elevation) {
  const auto* later = std::ranges::upper_bound(hours, elevation, {}, &Hour::elevation);
  if (later == hours.begin()) return hours.front();
  if (later == hours.end()) return hours.back();
  const Hour& earlier = later[-1];
  return between(earlier, *later,
                 (elevation - earlier.elevation) / (later->elevation - earlier.elevation));
}

// In another air, which may be thinner and has its own hue.
Hour elsewhere(Hour hour, const Air& air) {
  const float thickness = std::min(air.depth / earths_depth, 1.0F);
  const glm::vec3 hue = std::sqrt(thickness) * tint(air.colour);
  return {0, 1.6F * hour.zenith.g * hue, 1.4F * hour.rim.g * hue,
          0.3F * thickness * glm::vec3(hour.dusk.r),
          std::lerp(darkest_limit, hour.limit, std::min(4.0 * thickness, 1.0))};
}

}  // namespace

Daylight daylight_at(const Moment& seen, const Footing& footing) {
  const Roster& roster = seen.roster();
  const std::size_t home = footing.body;
  const Look look = look_of(roster.names[home], roster.masses[home], roster.colours[home]);
  const bool is_earth = look.terrain == Terrain::living;
  Vec3 sun{0, 0, -1};
  if (roster.light && roster.light != home)
    sun = footing.horizon.to_local(
        unit(seen.position(*roster.light) - seen.position(home) - footing.offset));
  const double elevation = std::asin(std::clamp(sun.z, -1.0, 1.0)) / degree;
  const double open = sunlit_share(seen, home, footing.offset);

  // The eye adapts, so that little is noticed until most of the Sun is gone.
  const double gloom = (1 - std::pow(open, 0.22)) * ramp(-6, 0, elevation);
  Hour hour = between(hour_at(elevation), totality, gloom);
  if (!is_earth) hour = elsewhere(hour, look.air);
  const auto direct = static_cast<float>(std::sqrt(open) * ramp(-1, 25, elevation));
  const Rgb soil = is_earth             ? meadow
                   : look.bands.empty() ? look.ground
                                        : look.bands[look.bands.size() / 2].colour;
  const Landscape landscape{
      footing.horizon,
      sun,
      hour.zenith,
      hour.rim,
      hour.dusk,
      static_cast<float>(gloom * gloom),
      static_cast<float>(open * ramp(-2, 4, elevation)) * hour.rim.g * glm::vec3(0.8, 0.7, 0.55),
      tint(soil) * (0.02F + 1.2F * hour.zenith.g + 0.55F * direct)};
  return {landscape, open, hour.limit, std::min(look.air.depth, 0.25F)};
}

}  // namespace orrery::client
