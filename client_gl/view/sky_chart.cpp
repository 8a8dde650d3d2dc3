#include "view/sky_chart.hpp"

#include "assets/stars.hpp"
#include "view/pen.hpp"
#include "view/readouts.hpp"
#include "words/language.hpp"

namespace orrery::client {
namespace {

constexpr Colour figure_colour{110, 150, 215};
constexpr Colour horizon_colour{130, 200, 165};
constexpr Colour equator_colour{190, 150, 220};
constexpr Colour track_colour{255, 205, 120};

// The short way between two directions. What is far to the side would not project.
void arc(Pen& pen, const Eye& eye, const Vec3& from, const Vec3& to, double opacity) {
  if (std::max(dot(from, eye.axes.z), dot(to, eye.axes.z)) < -0.05)
    pen.line(eye.afar(from), eye.afar(to), opacity);
}

// Only the lines near the middle of the view are drawn, so that a narrow field can have a fine
// grid. `name` gives the caption of a longitude.
template <class Name>
void draw_grid(Picture& picture, const Basis& axes, Colour colour, const Name& name) {
  const Eye& eye = picture.eye;
  const double reach =
      std::atan(std::hypot(eye.viewport.width, eye.viewport.height) / 2 / eye.focal_length()) /
      degree;
  const double step = reach > 30 ? 15 : reach > 9 ? 5 : reach > 1.5 ? 1 : 0.25;
  const Vec3 ahead = axes.to_local(-1 * eye.axes.z);
  const double latitude = std::asin(std::clamp(ahead.z, -1.0, 1.0)) / degree;
  const double longitude = std::atan2(ahead.y, ahead.x) / degree;
  const double highest = std::abs(latitude) + reach;
  const double width = highest < 89 ? std::min(reach / std::cos(highest * degree), 180.0) : 180;
  const auto index = [&](double angle) { return static_cast<int>(std::floor(angle / step)); };
  const auto at = [&](double column, double row) {
    return axes.to_world(toward(column * step * degree, row * step * degree));
  };
  const int first = index(longitude - width);
  const int last = std::min(index(longitude + width), first + index(360) - 1);
  const int decimals = step < 1 ? 2 : 0;
  Pen pen(picture, colour, 1);
  for (int row = index(std::max(latitude - reach, -90.0));
       row <= index(std::min(latitude + reach, 89.9)); ++row) {
    for (int column = first; column <= last; ++column) {
      arc(pen, eye, at(column, row), at(column, row + 1), 0.22);
      for (int k = 0; k < 6; ++k)
        arc(pen, eye, at(column + k / 6.0, row), at(column + (k + 1) / 6.0, row),
            row == 0 ? 0.5 : 0.22);
      if (column == index(longitude) && row != 0)
        pen.caption(eye.afar(at(column + 0.5, row)), angle_text(row * step, decimals));
      if (row == index(latitude))
        pen.caption(eye.afar(at(column, row + 0.5)),
                    name(std::fmod(column * step + 720, 360), decimals));
    }
  }
}

}  // namespace

void draw_constellations(Picture& picture) {
  const Eye& eye = picture.eye;
  Pen pen(picture, figure_colour, 1.1);
  const double clearance = 5 * eye.viewport.scale / eye.focal_length();  // Around each star.
  for (const auto& [from, to] : constellations().lines) {
    const Vec3 inward = std::min(clearance, norm(to - from) / 3) * unit(to - from);
    arc(pen, eye, from + inward, to - inward, 0.42);
  }
  const int lowest_rank = eye.focal_length() < 700 * eye.viewport.scale ? 2 : 3;
  for (const auto& [text, rank, direction] : constellations().names) {
    if (rank <= lowest_rank && !picture.hides(eye.afar(direction)))
      pen.caption(eye.afar(direction), text);
  }
}

void draw_compass(Picture& picture, const Basis& horizon) {
  const std::array points{tr_in("compass", "N"),  tr_in("compass", "NE"), tr_in("compass", "E"),
                          tr_in("compass", "SE"), tr_in("compass", "S"),  tr_in("compass", "SW"),
                          tr_in("compass", "W"),  tr_in("compass", "NW")};
  const Eye& eye = picture.eye;
  Pen pen(picture, track_colour, 1.5);
  const Vec3 rise = 9 * eye.viewport.scale / eye.focal_length() * horizon.z;
  double azimuth = 0;
  for (const std::string& point : points) {
    const Vec3 way = std::sin(azimuth) * horizon.x + std::cos(azimuth) * horizon.y;
    arc(pen, eye, way, way + rise, 0.8);
    pen.caption(eye.afar(way + 0.3 * rise), point);
    azimuth += turn / points.size();
  }
}

void draw_horizon_grid(Picture& picture, const Basis& horizon) {
  draw_grid(picture, {horizon.y, horizon.x, horizon.z}, horizon_colour, angle_text);
}

void draw_equator_grid(Picture& picture, const Vec3& pole) {
  const Vec3 node = unit(cross(pole, {0, 0, 1}));
  const Vec3 equinox = norm(node) > 0 ? node : Vec3{1, 0, 0};
  draw_grid(picture, {equinox, cross(pole, equinox), pole}, equator_colour,
            [](double degrees, int) {
              const long minutes = std::lround(4 * degrees);
              return minutes % 60 == 0 ? fmt::format("{}h", minutes / 60)
                                       : fmt::format("{}h{:02}", minutes / 60, minutes % 60);
            });
  Pen pen(picture, track_colour, 1);
  for (int k = 0; k < 360; k += 2)
    arc(pen, picture.eye, toward(k * degree, 0), toward((k + 1) * degree, 0), 0.5);
}

void draw_track(Picture& picture, const SkyTrack& track, const Footing& footing, double time) {
  const Eye& eye = picture.eye;
  // From one mean noon to the next, the ground gains on the stars as the mean Sun does.
  const double rate = picture.landscape ? std::copysign(norm(track.yearly_turn),
                                                        dot(track.yearly_turn, footing.pole))
                                        : 0;
  const auto way_to = [&](const SkyTrack::Point& point) {
    const double angle = rate * (time - point.time);
    const Vec3 along = dot(point.position, footing.pole) * footing.pole;
    return unit(along + std::cos(angle) * (point.position - along) +
                std::sin(angle) * cross(footing.pole, point.position) - footing.offset);
  };
  Pen pen(picture, track_colour, 1.6);
  for (std::size_t k = 1; k < track.points.size(); ++k) {
    const SkyTrack::Point& point = track.points[k];
    arc(pen, eye, way_to(track.points[k - 1]), way_to(point), point.time <= time ? 0.85 : 0.5);
    if (point.label.empty()) continue;
    picture.add_dot(eye.afar(way_to(point)), 4.5 * eye.viewport.scale, ink(track_colour, 0.9));
    pen.caption(eye.afar(way_to(point)), point.label);
  }
}

std::string compass_text(double azimuth_deg) {
  constexpr std::array points{N_("north"), N_("north-east"), N_("east"), N_("south-east"),
                              N_("south"), N_("south-west"), N_("west"), N_("north-west")};
  return tr(points[static_cast<std::size_t>(std::lround(azimuth_deg / 45)) % points.size()]);
}

}  // namespace orrery::client
