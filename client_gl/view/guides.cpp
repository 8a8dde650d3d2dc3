#include "view/guides.hpp"

#include <map>

#include "view/pen.hpp"
#include "view/readouts.hpp"
#include "words/language.hpp"

namespace orrery::client {
namespace {

constexpr Colour guide_colour{170, 190, 220};
constexpr double arrow_length = 110;  // Pixels at a scale of 1.

}  // namespace

void draw_barycentres(Picture& picture, const Moment& moment) {
  const Roster& roster = moment.roster();
  std::map<std::size_t, MassSum> systems;  // Of the satellites, by anchor.
  MassSum all;
  for (std::size_t i = 0; i < roster.size(); ++i) {
    if (roster.masses[i] == 0) continue;
    const Motion seen{picture.eye.sight(moment.position(i)), {}};
    all.add(roster.masses[i], seen);
    for (auto up = roster.anchor_of(i); up && roster.anchor_of(*up); up = roster.anchor_of(*up))
      systems[*up].add(roster.masses[i], seen);
  }
  Pen pen(picture, guide_colour, 1.4);
  if (all.mass > 0) pen.cross_at(all.barycentre().position, tr("Barycentre"));
  for (auto& [i, sum] : systems) {
    const Vec3 sight = picture.eye.sight(moment.position(i));
    const double size = norm(sum.barycentre().position - sight) * picture.eye.pixels_per_au(sight);
    if (size < 10 * picture.eye.viewport.scale) continue;
    sum.add(roster.masses[i], {sight, {}});
    pen.cross_at(sum.barycentre().position, tr("{} system's barycentre", roster.title(i)));
  }
}

void draw_cells(Picture& picture, const std::vector<TreeCell>& cells) {
  Pen pen(picture, {90, 200, 170}, 1);
  for (const TreeCell& cell : cells) {
    const auto corner = [&](int bits) {
      const auto bit = [&](int mask) { return (bits & mask) != 0 ? cell.side : 0; };
      return picture.eye.sight(cell.corner + Vec3{bit(1), bit(2), bit(4)});
    };
    const double opacity = 0.05 * ramp(4, 0.5, cell.side / picture.eye.distance());
    for (int bits = 0; bits < 8 && opacity > 0; ++bits) {
      for (const int axis : {1, 2, 4}) {
        if ((bits & axis) == 0) pen.line(corner(bits), corner(bits | axis), opacity);
      }
    }
  }
}

void draw_lagrange_points(Picture& picture, const TurningFrame& frame) {
  if (frame.second_share == 0 || frame.second_share == 1) return;  // One of the two has no mass.
  Pen pen(picture, guide_colour, 1.2);
  char number = '0';
  for (const Vec3& point : frame.lagrange_points()) {
    pen.cross_at(picture.eye.sight(frame.to_world(point)), {'L', ++number});
  }
}

void draw_arrows(Picture& picture, const Moment& moment, const VerletStep& step) {
  const auto i = moment.roster().index_of(step.body);
  if (!i) return;
  const Vec3 sight = picture.eye.sight(moment.position(*i));
  const double length = moment.roster().radii[*i] +
                        std::min(arrow_length * picture.eye.au_per_point(sight), norm(sight) / 4);
  const auto draw = [&](const Vec3& direction, Colour colour, const std::string& text) {
    Pen pen(picture, colour, 2);
    pen.arrow(sight, sight + length * unit(direction));
    pen.caption(sight + length * unit(direction), text);
  };
  draw(step.half_velocity(), velocity_colour, tr("velocity"));
  draw(step.first_pull, force_colour, tr("force"));
}

void draw_plane_grid(Picture& picture, const Vec3& centre, const Basis& axes) {
  constexpr int rings = 10;
  constexpr int spokes = 12;
  const double wish = picture.eye.distance() / rings;
  const double decade = std::pow(10, std::floor(std::log10(wish)));
  const double spacing = decade * (wish > 5 * decade ? 5 : wish > 2 * decade ? 2 : 1);
  const Vec3 origin = picture.eye.sight(centre);
  Pen pen(picture, guide_colour, 1);
  for (int ring = 1; ring <= rings; ++ring) {
    pen.circle(origin, ring * spacing * axes.x, ring * spacing * axes.y, 0.16);
    if (ring % 2 == 0)
      pen.caption(origin + ring * spacing * axes.x, rough_length_text(ring * spacing));
  }
  for (int spoke = 0; spoke < spokes; ++spoke)
    pen.line(origin, origin + rings * spacing * axes.to_world(toward(turn * spoke / spokes, 0)),
             0.12);
}

void draw_handle(Picture& picture, const Vec3& position, const Vec3& way, double share) {
  constexpr Colour colour{240, 190, 104};
  const Eye& eye = picture.eye;
  const Vec3 sight = eye.sight(position);
  const auto tip = [&](double part) {
    return sight + (30 + 170 * part) * eye.au_per_point(sight) * unit(way);
  };
  const auto at = eye.project(tip(share));
  const auto low = eye.project(tip(0));
  const auto high = eye.project(tip(1));
  if (!at || !low || !high || gap(*low, *high) < 1) return;
  Pen(picture, colour, 1).line(sight, tip(1), 0.3);
  Pen(picture, colour, 2.5).line(sight, tip(share), 1);
  picture.add_dot(tip(share), 17 * eye.viewport.scale, ink(colour, 1));
  picture.handle = {*at, *low, *high};
}

void draw_draft(Picture& picture, const Vec3& position, const Vec3& foot, const Vec3& drag) {
  const Vec3 sight = picture.eye.sight(position);
  picture.add_dot(sight, 9 * picture.eye.viewport.scale, Ink(255));
  Pen(picture, guide_colour, 1).line(sight, picture.eye.sight(foot), 0.4);
  if (norm(drag) > 0) Pen(picture, velocity_colour, 2).arrow(sight, sight + drag);
}

}  // namespace orrery::client
