// Every shader starts with this, after the constants that it shares with C++.

const float pi = 3.14159265;

vec3 to_linear(vec3 srgb) {
  return mix(srgb / 12.92, pow((srgb + 0.055) / 1.055, vec3(2.4)), step(0.04045, srgb));
}

// Depth is near_plane / distance: reversed, with no far plane. Without ARB_clip_control the
// clip range would round away a float's small values, so each fragment writes its own.
#ifdef CLIP_CONTROL
#define clip_z(distance) near_plane
#define write_depth()
#else
#define clip_z(distance) (2.0 * near_plane - (distance))
#define write_depth() gl_FragDepth = near_plane * gl_FragCoord.w
#endif

// `lens` is the focal length over half the picture's width and height.
vec4 project(vec3 view, vec2 lens) { return vec4(view.xy * lens, clip_z(-view.z), -view.z); }

vec2 map_place(vec3 direction) {
  return vec2(atan(direction.y, direction.x + 1e-20) / (2.0 * pi) + 0.5,
              atan(length(direction.xy), direction.z) / pi);
}
