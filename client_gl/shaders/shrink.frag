// Halves a picture with a tent filter, and keeps what is above the threshold.
uniform sampler2D source;
uniform float threshold;
in vec2 screen;
out vec4 colour;

void main() {
  vec2 texel = 1.0 / vec2(textureSize(source, 0));
  vec3 sum = vec3(0.0);
  for (int i = 0; i < 4; ++i) {
    vec3 value = texture(source, 0.5 * screen + 0.5 + (2.0 * vec2(i & 1, i >> 1) - 1.0) * texel).rgb;
    float peak = max(max(value.r, value.g), max(value.b, 1e-6));
    sum += value * max(1.0 - threshold / peak, 0.0);
  }
  colour = vec4(sum / 4.0, 1.0);
}
