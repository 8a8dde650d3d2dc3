layout(location = 0) in vec3 position;
layout(location = 1) in vec4 ink;
uniform mat3 to_view;
uniform vec2 lens;
flat out vec3 tint;

void main() {
  tint = to_linear(ink.rgb) * ink.a;
  gl_Position = project(to_view * position, lens);
}
