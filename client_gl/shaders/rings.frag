void main() {
  vec3 direction = ray();
  float distance = -eye.z / (direction.z + 1e-12);
  vec3 point = vec3(eye.xy + clamp(distance, 0.0, 1e6) * direction.xy, 0.0);
  vec4 ring = ring_at(point.xy);
  if (distance <= 0.0 || ring.a <= 0.0) discard;

  vec3 to_light = normalize(light.xyz - point);
  Passage sunward = pass(point, to_light);
  float blur = 0.004 + sunward.along * light.w / length(light.xyz);
  float lit = sunward.along > 0.0 ? smoothstep(1.0 - blur, 1.0 + blur, length(sunward.nearest)) : 1.0;

  // Single scattering in a slab. Light that grazes it is raised, as by multiple scattering.
  float seen = max(abs(normalize(direction).z), 0.02);
  float sun = 0.2 + 0.8 * abs(to_light.z);
  float opacity = 1.0 - exp(-ring.a / seen);
  float front = sun / (seen + sun) * (1.0 - exp(-ring.a / seen - ring.a / sun));
  float behind = 0.6 * opacity * (exp(-ring.a / sun) + 0.03);
  float scattered = eye.z * to_light.z > 0.0 ? front : behind;
  colour = vec4(ring.rgb * (1.15 * sunlight * scattered * lit * daylight(point) + ambient * opacity), opacity);
  gl_FragDepth = depth_at(distance);
}
