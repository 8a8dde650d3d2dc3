// Each instance is a segment, widened into a quad on the screen.
layout(location = 0) in vec3 from;
layout(location = 1) in vec3 to;
layout(location = 2) in vec4 from_ink;
layout(location = 3) in vec4 to_ink;
layout(location = 4) in float width;
uniform mat3 to_view;
uniform vec2 lens;
uniform vec2 half_size;  // Of the picture, in pixels.
noperspective out float across;
flat out float half_width;
out vec3 tint;

void main() {
  vec4 a = project(to_view * from, lens);
  vec4 b = project(to_view * to, lens);
  vec2 along = (b.xy / b.w - a.xy / a.w) * half_size;
  vec2 aside = vec2(-along.y, along.x) / max(length(along), 1e-12);
  bool first = gl_VertexID < 2;
  half_width = 0.5 * width;
  across = ((gl_VertexID & 1) == 0 ? -1.0 : 1.0) * (half_width + 1.0);
  vec4 ink = first ? from_ink : to_ink;
  tint = to_linear(ink.rgb) * ink.a * sqrt(ink.a);
  gl_Position = first ? a : b;
  gl_Position.xy += aside * across / half_size * gl_Position.w;
}
