noperspective in float across;
flat in float half_width;
in vec3 tint;
out vec4 colour;

void main() {
  float cover = clamp(half_width + 0.5 - abs(across), 0.0, 1.0);
  colour = vec4(tint * cover * sqrt(cover), 0.0);
  write_depth();
}
