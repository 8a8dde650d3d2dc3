uniform vec4 light;  // Centre and physical radius.
uniform vec4 occluders[most_occluders];
uniform int occluder_count;

const float sunlight = 1.15;

// acos would lose angles as small as these.
float angle_between(vec3 a, vec3 b) { return atan(length(cross(a, b)), dot(a, b)); }

// The share of a unit disc that a disc of radius r hides, with their centres d apart.
float overlap(float r, float d) {
  if (d >= 1.0 + r) return 0.0;
  if (d <= abs(1.0 - r)) return min(r * r, 1.0);
  float x = ((d - r) * (d + r) + 1.0) / (2.0 * d);  // Of the common chord.
  float y = sqrt(max(1.0 - x * x, 0.0));
  float other = r > 30.0 ? 2.0 * y * y * y / (3.0 * r) : r * r * atan(y, d - x) - (d - x) * y;
  return clamp((atan(y, x) - x * y + other) / pi, 0.0, 1.0);
}

// The share of the light's disc that is seen from a point.
float daylight(vec3 point) {
  vec3 to_light = light.xyz - point;
  float size = max(asin(min(light.w / length(to_light), 1.0)), 1e-5);
  float seen = 1.0;
  for (int i = 0; i < occluder_count; ++i) {
    vec3 to_body = occluders[i].xyz - point;
    float body = asin(min(occluders[i].w / length(to_body), 1.0));
    seen *= 1.0 - overlap(body / size, angle_between(normalize(to_light), normalize(to_body)) / size);
  }
  return seen;
}
