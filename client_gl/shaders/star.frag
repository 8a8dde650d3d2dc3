uniform sampler2D day_map;
uniform float brightness;
uniform vec2 halo;  // How much there is of the glow, and of the corona.

// Pearly, with long streamers near the equator and fine plumes at the poles.
vec3 corona(vec3 way, float r) {
  float angle = atan(way.z, dot(way, normalize(cross(eye, vec3(0.0, 0.0, 1.0)) + 1e-9)));
  float streamers = 0.5 + 0.28 * cos(2.0 * angle - 0.3) + 0.14 * sin(5.0 * angle + 1.0) + 0.08 * sin(9.0 * angle);
  float plumes = 1.0 + 0.13 * sin(37.0 * angle + 2.0 * sin(7.0 * angle)) + 0.07 * sin(83.0 * angle + 3.0 * sin(11.0 * angle));
  float light = 1.5 * pow(r, -11.0) + (0.06 * pow(r, -3.0) + 0.9 * streamers * streamers * pow(r, -3.3)) * plumes;
  return vec3(0.92, 0.96, 1.0) * light * (1.0 - smoothstep(2.0, streamer_reach, r));
}

void main() {
  Passage line = pass(eye, ray());
  float cover = coverage(line);
  float inside = half_chord(line, 1.0);
  vec3 surface = sample_map(day_map, map_place(line.nearest - inside * line.way)).rgb;
  // A linear law of limb darkening, stronger in the blue. `inside` is the cosine of the angle.
  surface *= 1.0 - vec3(0.55, 0.72, 0.85) * (1.0 - inside);

  float miss = line.along > 0.0 ? max(length(line.nearest), 1.0) : streamer_reach;
  float glow = (0.22 * pow(miss, -24.0) + 0.09 * pow(miss, -6.0)) *
               (1.0 - smoothstep(1.0, corona_reach, miss));
  vec3 tint = textureLod(day_map, vec2(0.5), 16.0).rgb;
  vec3 around = halo.x * glow * tint * tint + halo.y * corona(line.nearest / miss, miss);
  colour = vec4(mix(around, brightness * surface, cover), cover);
  gl_FragDepth = cover > 0.0 ? depth_at((line.along - inside) / line.stretch) : 0.0;
}
