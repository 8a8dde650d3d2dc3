// The air's light, added to all that is above the horizon, and the ground that hides the rest.
uniform mat3 to_ray;  // East, north and up.
uniform vec3 sun;
uniform vec3 zenith;
uniform vec3 rim;
uniform vec3 dusk;
uniform float all_round;
uniform vec3 halo;
uniform vec3 soil;
in vec2 screen;
out vec4 colour;

vec3 air(vec3 way) {
  float height = max(way.z, 0.0);
  float sunward = max(0.5 + 0.5 * dot(normalize(way.xy + 1e-9), normalize(sun.xy + 1e-9)), 0.0);
  float near_sun = max(dot(way, sun), 0.0);
  return mix(zenith, rim, exp(-4.5 * height)) +
         dusk * exp(-mix(9.0, 22.0, all_round) * height) * mix(0.06 + pow(sunward, 5.0), 0.7, all_round) +
         halo * (0.12 * pow(near_sun, 8.0) + 0.2 * pow(near_sun, 90.0));
}

// From 0 to 1, around the horizon.
float hills(float azimuth, float seed) {
  return 0.5 + 0.24 * sin(3.0 * azimuth + seed) + 0.14 * sin(8.0 * azimuth + 2.3 * seed) +
         0.08 * sin(19.0 * azimuth + 4.1 * seed) + 0.03 * sin(47.0 * azimuth + seed) + 0.01 * sin(113.0 * azimuth);
}

void main() {
  vec3 way = normalize(to_ray * vec3(screen, -1.0));
  float azimuth = atan(way.x, way.y + 1e-20);
  float pixel = max(fwidth(way.z), 1e-9);
  vec3 haze = air(normalize(vec3(way.xy + 1e-9, 0.06)));
  colour = vec4(air(way), 0.0);
  // Three ridges, each nearer and darker. None rises above the true horizon.
  for (int k = 0; k < 3; ++k) {
    float near = float(k);
    float crest = -0.011 * near * near - (0.007 + 0.03 * near) * hills(azimuth, 1.7 * near + 0.4);
    vec3 land = soil * (1.0 - 0.2 * near) * (0.55 + 0.45 * exp(5.0 * min(way.z - crest, 0.0))) + haze * 0.3 * pow(0.4, near);
    colour = mix(colour, vec4(land, 1.0), clamp((crest - way.z) / pixel + 0.5, 0.0, 1.0));
  }
}
