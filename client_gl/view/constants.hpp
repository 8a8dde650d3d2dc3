// The one definition of what C++ and the shaders must agree on.
#pragma once

// near_plane is in units of the camera's distance from its focus.
#define ORRERY_SHARED_CONSTANTS(X) \
  X(int, most_occluders, 4)        \
  X(float, near_plane, 1e-3F)      \
  X(float, corona_reach, 2.4F)     \
  X(float, streamer_reach, 5.0F)   \
  X(float, hole_reach, 11.0F)      \
  X(float, ambient, 0.004F)

namespace orrery::client {

#define ORRERY_DEFINE(type, name, value) inline constexpr type name = value;
ORRERY_SHARED_CONSTANTS(ORRERY_DEFINE)
#undef ORRERY_DEFINE

#define ORRERY_SPELL(type, name, value) "const " #type " " #name " = " #value ";\n"
inline constexpr const char* glsl_constants = ORRERY_SHARED_CONSTANTS(ORRERY_SPELL);
#undef ORRERY_SPELL

}  // namespace orrery::client
