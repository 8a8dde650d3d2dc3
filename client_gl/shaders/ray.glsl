// A body is traced in its own axes, in units of its radius.
uniform vec3 eye;
uniform mat3 to_ray;  // From the screen. A ray has unit depth.
uniform vec3 proportions;
uniform float depth_unit;  // The radius, in units of the camera's distance.
in vec2 screen;
out vec4 colour;  // Premultiplied.

vec3 ray() { return to_ray * vec3(screen, -1.0); }

// A line, in the space where the body is the unit sphere.
struct Passage {
  vec3 way;      // Of unit length.
  vec3 nearest;  // To the centre. Going from here keeps the digits when the origin is far.
  float along;   // From the origin to there.
  float stretch;
};

Passage pass(vec3 origin, vec3 direction) {
  vec3 start = origin / proportions;
  float stretch = length(direction / proportions);
  vec3 way = direction / proportions / stretch;
  return Passage(way, cross(way, cross(start, way)), -dot(start, way), stretch);
}

float half_chord(Passage line, float radius) {
  return sqrt(max(radius * radius - dot(line.nearest, line.nearest), 0.0));
}

// The share of the pixel that the body covers.
float coverage(Passage line) {
  float miss = length(line.nearest);
  float pixel = length(vec2(dFdx(miss), dFdy(miss)));
  return line.along > 0.0 ? clamp((1.0 - miss) / max(pixel, 1e-9) + 0.5, 0.0, 1.0) : 0.0;
}

float depth_at(float distance) { return near_plane / max(distance * depth_unit, near_plane); }

// Longitude jumps at the map's edge, which must not count as a steep gradient.
vec2 wrapped(vec2 change) { return vec2(change.x - round(change.x), change.y); }

vec4 sample_map(sampler2D map, vec2 place) {
  return textureGrad(map, place, wrapped(dFdx(place)), wrapped(dFdy(place)));
}

// Three taps along the pixel's footprint keep the limb and the poles sharp. GL's own anisotropic
// filter leaves specks in Mesa's software renderer.
vec4 sample_map_finely(sampler2D map, vec2 place) {
  vec2 dx = wrapped(dFdx(place));
  vec2 dy = wrapped(dFdy(place));
  vec2 size = vec2(textureSize(map, 0));
  vec2 lengths = vec2(length(dx * size), length(dy * size));
  vec2 stride = (lengths.x > lengths.y ? dx : dy) / 3.0;
  float level = log2(max(max(lengths.x, lengths.y) / 3.0, min(lengths.x, lengths.y)) + 1e-6);
  return (textureLod(map, place - stride, level) + textureLod(map, place, level) +
          textureLod(map, place + stride, level)) / 3.0;
}
