// Covers a rectangle of the picture, with no vertex data.
uniform vec4 rectangle;
out vec2 screen;  // From -1 to 1.

void main() {
  screen = mix(rectangle.xy, rectangle.zw, vec2(gl_VertexID & 1, gl_VertexID >> 1));
  gl_Position = vec4(screen, 0.5, 1.0);
}
