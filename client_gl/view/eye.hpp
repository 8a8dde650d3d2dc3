// Projection from space to the screen.
#pragma once

#include <optional>

#include "math/basis.hpp"
#include "view/viewport.hpp"

namespace orrery::client {

inline constexpr double field_of_view = 40 * degree;  // Across the shorter side.

// The camera in one frame. A "sight" is a position relative to it, in au along the world's axes.
struct Eye {
  // In two parts, because their sum would round the offset off far from the origin.
  Vec3 focus;
  Vec3 offset{0, 0, 1};
  Basis axes;  // x is right, y is up, and z is back.
  Viewport viewport;
  std::optional<double> field{};  // From top to bottom, in place of field_of_view.

  [[nodiscard]] double distance() const { return norm(offset); }
  [[nodiscard]] double focal_length() const {  // Pixels.
    if (field) return viewport.height / (2 * std::tan(*field / 2));
    return std::min(viewport.width, viewport.height) / (2 * std::tan(field_of_view / 2));
  }

  [[nodiscard]] Vec3 sight(const Vec3& position) const { return (position - focus) - offset; }

  // The one narrowing to floats, in units of the distance.
  [[nodiscard]] glm::vec3 narrow(const Vec3& sight) const {
    return to_floats((1 / distance()) * sight);
  }

  // Empty behind the eye.
  [[nodiscard]] std::optional<PixelPoint> project(const Vec3& sight) const {
    const Vec3 local = axes.to_local(sight);
    if (!(local.z < 0)) return std::nullopt;
    const double scale = focal_length() / -local.z;
    return PixelPoint{viewport.width / 2.0 + scale * local.x,
                      viewport.height / 2.0 - scale * local.y};
  }

  // The sight of what lies behind every body, such as a star of the catalogue.
  [[nodiscard]] Vec3 afar(const Vec3& direction) const {
    return 1e7 * std::max(distance(), 0.1) * direction;
  }

  [[nodiscard]] bool has_in_view(const Vec3& sight) const {
    const auto at = project(sight);
    return at && viewport.contains(*at);
  }

  [[nodiscard]] Vec3 ray(const PixelPoint& point) const {
    return unit(axes.to_world(
        {point.x - viewport.width / 2.0, viewport.height / 2.0 - point.y, -focal_length()}));
  }

  [[nodiscard]] double pixels_per_au(const Vec3& sight) const {
    return focal_length() / norm(sight);
  }
  // A point is a pixel at a scale of 1.
  [[nodiscard]] double au_per_point(const Vec3& sight) const {
    return viewport.scale / pixels_per_au(sight);
  }
};

// The eye, as the shaders take it.
inline glm::vec2 lens_of(const Eye& eye) {
  return {2 * eye.focal_length() / eye.viewport.width,
          2 * eye.focal_length() / eye.viewport.height};
}

// From (x, y, -1) on the screen to a ray in other axes.
inline glm::mat3 to_ray(const Eye& eye, const Basis& axes) {
  const glm::vec2 lens = lens_of(eye);
  return {to_floats(axes.to_local(eye.axes.x)) / lens.x,
          to_floats(axes.to_local(eye.axes.y)) / lens.y, to_floats(axes.to_local(eye.axes.z))};
}

}  // namespace orrery::client
