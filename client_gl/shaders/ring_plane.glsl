uniform sampler2D ring_map;
uniform vec2 ring_span;

// The colour at a point of the equator's plane, and the optical depth.
vec4 ring_at(vec2 point) {
  float place = (length(point) - ring_span.x) / (ring_span.y - ring_span.x);
  vec4 ring = texture(ring_map, vec2(place, 0.5));
  return vec4(ring.rgb, place > 0.0 && place < 1.0 ? -log(1.0 - 0.995 * ring.a) : 0.0);
}
