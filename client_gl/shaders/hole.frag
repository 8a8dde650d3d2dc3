// A black hole and a thin disc of gas, in units of the Schwarzschild radius. A ray with the impact
// parameter b bends as if pulled by 1.5 b^2 / r^4, so the disc's far side shows above the hole.

const float inner_edge = 3.0;  // The last stable orbit.
const float outer_edge = 9.0;

// Premultiplied. The gas glows by Shakura and Sunyaev's law, and is brighter where it approaches.
vec4 disc_at(vec3 point, vec3 way) {
  float r = length(point);
  float inward = inner_edge / max(r, inner_edge);
  float heat = 17.6 * inward * inward * inward * (1.0 - sqrt(inward));
  float speed = sqrt(0.5 / max(r - 1.0, 1.0));
  float shift = sqrt(1.0 - 0.5 * inward) / (1.0 + speed * dot(vec3(-point.y, point.x, 0.0) / r, way));
  float light = heat * shift * shift * shift * (0.85 + 0.15 * sin(9.0 * r + 2.0 * sin(3.7 * r)));
  float cover = smoothstep(inner_edge, inner_edge + 0.3, r) * (1.0 - smoothstep(6.0, outer_edge, r));
  return cover * vec4(2.2 * light * mix(vec3(1.0, 0.3, 0.06), vec3(1.0, 0.8, 0.55), min(light, 1.0)), 0.9);
}

void main() {
  Passage line = pass(eye, ray());
  float reach = half_chord(line, hole_reach);
  if (reach == 0.0 || line.along < -reach) discard;
  vec3 point = line.nearest - min(reach, line.along) * line.way;
  vec3 way = line.way;
  float bend = 1.5 * dot(line.nearest, line.nearest);
  vec4 sum = vec4(0.0);
  for (int i = 0; i < 200; ++i) {
    float r = length(point);
    if (r < 1.0) sum.a = 1.0;
    if (r < 1.0 || r > hole_reach + 0.1) break;
    float stride = 0.07 * r;
    way -= bend * stride / pow(r, 5.0) * point;
    vec3 next = point + stride * way;
    if (point.z * next.z < 0.0)
      sum += (1.0 - sum.a) * disc_at(mix(point, next, point.z / (point.z - next.z)), normalize(way));
    point = next;
  }
  colour = sum;
  gl_FragDepth = sum.a > 0.95 ? depth_at(line.along / line.stretch) : 0.0;
}
