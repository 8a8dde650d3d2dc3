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
vec4 sample_map(sampler2D map, vec2 place) {
  vec2 dx = dFdx(place);
  vec2 dy = dFdy(place);
  return textureGrad(map, place, vec2(dx.x - round(dx.x), dx.y), vec2(dy.x - round(dy.x), dy.y));
}
