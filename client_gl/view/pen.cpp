#include "view/pen.hpp"

#include "view/constants.hpp"

namespace orrery::client {
namespace {

constexpr double most_bend = 0.25;  // Pixels.

}  // namespace

// Cut off at the near plane while still in doubles, since an end may be 1e12 times farther away.
void Pen::line(const Knot& from, const Knot& to) {
  const Eye& eye = picture_.eye;
  const double near = 2 * near_plane * distance_;
  const double a = -dot(from.point, eye.axes.z) - near;
  const double b = -dot(to.point, eye.axes.z) - near;
  if (!(a > 0 || b > 0)) return;
  const auto end = [&](const Knot& knot, double depth) {
    return eye.narrow(depth > 0 ? knot.point
                                : from.point + (a / (a - b)) * (to.point - from.point));
  };
  picture_.segments.push_back({end(from, a), end(to, b), ink(colour_, from.opacity),
                               ink(colour_, to.opacity),
                               static_cast<float>(width_ * eye.viewport.scale)});
}

bool Pen::looks_straight(const Vec3& from, const Vec3& middle, const Vec3& to) const {
  const Vec3 chord = to - from;
  const double length = dot(chord, chord);
  const auto nearest_to = [&](const Vec3& point) {
    return from +
           (length > 0 ? std::clamp(dot(point - from, chord) / length, 0.0, 1.0) : 0) * chord;
  };
  const Vec3 nearest = nearest_to({});
  const Vec3 bend = (focal_length_ / most_bend) * (middle - nearest_to(middle));
  return !(dot(bend, bend) > std::max(dot(nearest, nearest), std::pow(near_plane * distance_, 2)));
}

void Pen::arrow(const Vec3& from, const Vec3& to) {
  const Vec3 side = 4 * picture_.eye.au_per_point(to) * unit(cross(to - from, to));
  const Vec3 back = 10 * picture_.eye.au_per_point(to) * unit(cross(side, to));
  line(from, to, 1);
  line(to, to + back + side, 1);
  line(to, to + back - side, 1);
}

void Pen::circle(const Vec3& centre, const Vec3& x, const Vec3& y, double opacity) {
  const auto path = [&](double t) {
    return centre + std::cos(turn * t) * x + std::sin(turn * t) * y;
  };
  for (int piece = 0; piece < 8; ++piece) {
    const double from = piece / 8.0;
    const double to = (piece + 1) / 8.0;
    curve(path, {from, path(from), opacity}, {to, path(to), opacity});
  }
}

void Pen::cross_at(const Vec3& point, std::string text) {
  // Pulled toward the eye, so that it shows through the body that it may lie in.
  const Vec3 near = 10 * near_plane * distance_ * unit(point);
  for (const Vec3& axis : {picture_.eye.axes.x, picture_.eye.axes.y}) {
    const Vec3 arm = 5 * picture_.eye.au_per_point(near) * axis;
    line(near - arm, near + arm, 0.8);
  }
  if (!text.empty()) caption(point, std::move(text));
}

void Pen::caption(const Vec3& point, std::string text) {
  const auto at = picture_.eye.project(point);
  if (at && picture_.eye.viewport.contains(*at) && !picture_.is_underfoot(point)) {
    picture_.labels.push_back(
        {std::move(text), *at, 5 * picture_.eye.viewport.scale, ink(colour_, 0.85)});
  }
}

}  // namespace orrery::client
