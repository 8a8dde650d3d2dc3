#pragma once

#include <glm/vec3.hpp>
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

  [[nodiscard]] double distance() const { return norm(offset); }
  [[nodiscard]] double focal_length() const {  // Pixels.
    return std::min(viewport.width, viewport.height) / (2 * std::tan(field_of_view / 2));
  }

  [[nodiscard]] Vec3 sight(const Vec3& position) const { return (position - focus) - offset; }

  // The one narrowing to floats, in units of the distance.
  [[nodiscard]] glm::vec3 narrow(const Vec3& sight) const {
    const Vec3 scaled = (1 / distance()) * sight;
    return {scaled.x, scaled.y, scaled.z};
  }

  // Empty behind the eye.
  [[nodiscard]] std::optional<PixelPoint> project(const Vec3& sight) const {
    const Vec3 local = axes.to_local(sight);
    if (!(local.z < 0)) return std::nullopt;
    const double scale = focal_length() / -local.z;
    return PixelPoint{viewport.width / 2.0 + scale * local.x,
                      viewport.height / 2.0 - scale * local.y};
  }

  [[nodiscard]] Vec3 ray(const PixelPoint& point) const {
    return unit(axes.to_world(
        {point.x - viewport.width / 2.0, viewport.height / 2.0 - point.y, -focal_length()}));
  }

  [[nodiscard]] double pixels_per_au(const Vec3& sight) const {
    return focal_length() / norm(sight);
  }
};

}  // namespace orrery::client
