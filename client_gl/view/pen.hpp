// Drawing lines in space.
#pragma once

#include "view/picture.hpp"

namespace orrery::client {

// Adds lines and captions to a picture. Its points are sights.
class Pen {
 public:
  Pen(Picture& picture, Colour colour, double width)
      : picture_(picture),
        colour_(colour),
        width_(width),
        distance_(picture.eye.distance()),
        focal_length_(picture.eye.focal_length()) {}

  struct Knot {
    double t;
    Vec3 point;
    double opacity;
  };

  void line(const Vec3& from, const Vec3& to, double opacity) {
    line({0, from, opacity}, {1, to, opacity});
  }
  void arrow(const Vec3& from, const Vec3& to);
  void circle(const Vec3& centre, const Vec3& x, const Vec3& y, double opacity);  // Two radii.
  void cross_at(const Vec3& point, std::string text);  // With that caption, unless it is empty.
  void caption(const Vec3& point, std::string text);

  // Halves the piece of `path(t)` until it looks smooth from the eye, however near that is.
  template <class Path>
  void curve(const Path& path, const Knot& from, const Knot& to, int depth = 0) {
    const double t = (from.t + to.t) / 2;
    const Knot middle{t, path(t), (from.opacity + to.opacity) / 2};
    if (depth == deepest || looks_straight(from.point, middle.point, to.point))
      return line(from, to);
    curve(path, from, middle, depth + 1);
    curve(path, middle, to, depth + 1);
  }

 private:
  static constexpr int deepest = 18;

  void line(const Knot& from, const Knot& to);
  [[nodiscard]] bool looks_straight(const Vec3& from, const Vec3& middle, const Vec3& to) const;

  Picture& picture_;
  Colour colour_;
  double width_;
  double distance_;  // The eye's, like the next.
  double focal_length_;
};

}  // namespace orrery::client
