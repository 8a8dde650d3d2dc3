// The eye, as the shaders take it.
#pragma once

#include <glm/glm.hpp>

#include "view/eye.hpp"

namespace orrery::client {

inline constexpr glm::vec4 whole_picture{-1, -1, 1, 1};

inline glm::vec3 to_floats(const Vec3& v) { return {v.x, v.y, v.z}; }

inline glm::vec2 lens_of(const Eye& eye) {
  return {2 * eye.focal_length() / eye.viewport.width,
          2 * eye.focal_length() / eye.viewport.height};
}

inline glm::mat3 to_view(const Eye& eye) {
  return glm::transpose(
      glm::mat3(to_floats(eye.axes.x), to_floats(eye.axes.y), to_floats(eye.axes.z)));
}

// From (x, y, -1) on the screen to a ray in other axes.
inline glm::mat3 to_ray(const Eye& eye, const Basis& axes) {
  const glm::vec2 lens = lens_of(eye);
  return {to_floats(axes.to_local(eye.axes.x)) / lens.x,
          to_floats(axes.to_local(eye.axes.y)) / lens.y, to_floats(axes.to_local(eye.axes.z))};
}

}  // namespace orrery::client
