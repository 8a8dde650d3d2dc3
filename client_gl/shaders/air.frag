// Single scattering in an exponential atmosphere.
uniform vec3 air_depth;  // Optical, straight up.
uniform float air_height;

const int samples = 12;
const float scale_heights = 5.0;

void main() {
  Passage line = pass(eye, ray());
  float cover = coverage(line);
  float reach = half_chord(line, 1.0 + air_height);
  float from = max(-reach, -line.along);
  float to = mix(reach, -half_chord(line, 1.0), cover);
  if (to <= from) discard;

  vec3 to_light = normalize(light.xyz / proportions);
  float scale = air_height / scale_heights;
  float grazing = sqrt(0.5 * pi / scale);  // The air mass toward the horizon.
  float stride = (to - from) / float(samples);
  vec3 crossed = vec3(0.0);
  vec3 scattered = vec3(0.0);
  for (int i = 0; i < samples; ++i) {
    vec3 point = line.nearest + (from + (float(i) + 0.5) * stride) * line.way;
    float r = length(point);
    float density = max(exp((1.0 - r) / scale) - exp(-scale_heights), 0.0);
    float sun = dot(point, to_light) / r;
    // A rational fit of the Chapman function; below the horizon the path dips first.
    float mass = density * grazing / ((grazing - 1.0) * abs(sun) + 1.0);
    if (sun < 0.0) mass = 2.0 * grazing * exp(min((1.0 - r * sqrt(1.0 - sun * sun)) / scale, 20.0)) - mass;
    vec3 layer = air_depth * density * stride / scale;
    scattered += exp(-crossed - air_depth * max(mass, 0.0)) * (1.0 - exp(-layer));
    crossed += layer;
  }
  float turn = dot(line.way, to_light);
  float phase = 0.3 * (1.0 + turn * turn) + 2.0 * pow(max(turn, 0.0), 24.0);
  float lit = daylight((line.nearest + mix(0.0, to, cover) * line.way) * proportions);
  colour = vec4(scattered * phase * sunlight * lit, 1.0 - exp(-crossed.g));
  gl_FragDepth = depth_at((line.along + from) / line.stretch);
}
