layout(location = 0) in vec3 position;
layout(location = 1) in float size;
layout(location = 2) in vec4 ink;
uniform mat3 to_view;
uniform vec2 lens;
uniform vec2 gain;          // Of the size and the light.
uniform float perspective;  // How much nearness counts.
flat out vec4 tint;
flat out float radius;

void main() {
  vec3 view = to_view * position;
  float nearness = mix(1.0, clamp(-1.0 / view.z, 0.6, 1.8), perspective);
  radius = 0.5 * size * gain.x * nearness;
  tint = vec4(to_linear(ink.rgb) * gain.y * nearness, 1.0) * ink.a;
  gl_Position = project(view, lens);
  gl_PointSize = 2.0 * radius + 2.0;
}
