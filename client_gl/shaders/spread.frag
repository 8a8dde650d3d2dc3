// Doubles a picture with a tent filter, to be added to the finer one.
uniform sampler2D source;
in vec2 screen;
out vec4 colour;

const float falloff = 0.82;  // The weight of each wider blur.

void main() {
  vec2 texel = 1.0 / vec2(textureSize(source, 0));
  vec3 sum = vec3(0.0);
  for (int i = 0; i < 4; ++i) {
    sum += texture(source, 0.5 * screen + 0.5 + (1.3 * vec2(i & 1, i >> 1) - 0.65) * texel).rgb;
  }
  colour = vec4(falloff * sum / 4.0, 0.0);
}
