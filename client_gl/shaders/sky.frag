uniform sampler2D sky_map;
uniform mat3 to_ray;  // In galactic axes.
uniform float brightness;
in vec2 screen;
out vec4 colour;

void main() {
  colour = vec4(0.085 * brightness * textureLod(sky_map, map_place(to_ray * vec3(screen, -1.0)), 0.0).rgb, 1.0);
}
