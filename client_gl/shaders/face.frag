flat in vec3 tint;
out vec4 colour;

void main() {
  colour = vec4(tint, 0.0);
  write_depth();
}
