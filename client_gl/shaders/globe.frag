uniform sampler2D day_map;
uniform sampler2D night_map;
uniform sampler2D relief_map;
uniform float gloss;  // Of whatever is blue.
uniform float brightness;
uniform float reddening;  // 1 if the first occluder has air like Earth's.

// That air bends sunlight into the shadow, and scatters the blue out of it. The shadow is deepest
// and reddest in the middle. Its light is raised a thousandfold, as the eye adapts.
vec3 bent_light(vec3 point) {
  vec3 to_body = occluders[0].xyz - point;
  float off_axis = angle_between(normalize(light.xyz - point), normalize(to_body));
  float outward = clamp(off_axis * length(to_body) / max(occluders[0].w, 1e-9) / 0.75, 0.0, 1.0);
  return reddening * mix(vec3(0.30, 0.055, 0.018), vec3(0.72, 0.27, 0.10), outward * outward);
}

void main() {
  Passage line = pass(eye, ray());
  float cover = coverage(line);
  float inside = half_chord(line, 1.0);
  vec3 place = normalize(line.nearest - inside * line.way);
  vec3 point = place * proportions;
  vec3 up = normalize(place / proportions);
  vec3 to_light = normalize(light.xyz - point);

  vec2 uv = map_place(place);
  vec3 albedo = sample_map_finely(day_map, uv).rgb;
  vec3 lamps = sample_map(night_map, uv).rgb;
  vec2 slope = (sample_map(relief_map, uv).rg * 255.0 - 128.0) / 127.0;
  float to_plane = -point.z / (to_light.z + 1e-9);
  float ring = ring_at(point.xy + clamp(to_plane, 0.0, 100.0) * to_light.xy).a;
  if (cover == 0.0) discard;

  vec3 east = normalize(vec3(-up.y, up.x + 1e-12, 0.0));
  vec3 normal = normalize(up - slope.x * east - slope.y * cross(up, east));
  float height = dot(up, to_light);
  float open = daylight(point);
  float lit = open * smoothstep(-0.04, 0.06, height);  // No slope is lit after sunset.
  lit *= mix(exp(-ring / max(abs(to_light.z), 0.02)), 1.0, 0.04);
  float lambert = max(dot(normal, to_light), 0.0);

  float sea = gloss * smoothstep(1.5, 3.0, albedo.b / (albedo.r + 0.002));
  float facing = max(dot(up, normalize(to_light - normalize(ray()))), 0.0);
  vec3 glint = sea * vec3(1.0, 0.9, 0.75) * (0.16 * pow(facing, 260.0) + 0.04 * pow(facing, 40.0));

  vec3 radiance = (albedo + glint) * sunlight * lambert * lit + ambient * albedo +
                  0.8 * lamps * (1.0 - smoothstep(-0.15, 0.0, height));
  radiance += albedo * bent_light(point) * (1.0 - open) * sqrt(lambert);
  colour = vec4(brightness * radiance, 1.0) * cover;
  gl_FragDepth = depth_at((line.along - inside) / line.stretch);
}
