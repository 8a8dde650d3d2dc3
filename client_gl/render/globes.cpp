#include "render/globes.hpp"

#include <array>

#include "view/constants.hpp"

namespace orrery::client {
namespace {

constexpr double least_air_pixels = 8;

// The part of the screen that a sphere of `reach` radii covers; empty if it is out of sight.
std::optional<glm::vec4> bounds(const Eye& eye, const Globe& globe, double reach) {
  const Vec3 centre = eye.axes.to_local(globe.drawn.centre);
  const Vec3& shape = globe.pose.proportions;
  const double radius =
      globe.drawn.radius * (reach * std::max(shape.x, shape.y) + 2 / globe.pixels);
  const auto extent = [&](double aside, double lens) {
    if (std::hypot(aside, centre.z) <= radius) return glm::vec2(-1, 1);
    const double middle = std::atan2(aside, -centre.z);
    const double half = std::asin(radius / std::hypot(aside, centre.z));
    const auto edge = [&](double angle) {
      return std::clamp(lens * std::tan(std::clamp(angle, -1.57, 1.57)), -1.0, 1.0);
    };
    return glm::vec2(edge(middle - half), edge(middle + half));
  };
  const glm::vec2 x = extent(centre.x, lens_of(eye).x);
  const glm::vec2 y = extent(centre.y, lens_of(eye).y);
  if (!(x[0] < x[1] && y[0] < y[1])) return std::nullopt;
  return glm::vec4(x[0], y[0], x[1], y[1]);
}

// Radii, without rings and air.
double reach_of(const Globe& globe) {
  if (globe.kind == Globe::Kind::star) return globe.corona > 0 ? streamer_reach : corona_reach;
  return globe.kind == Globe::Kind::black_hole ? hole_reach : 1;
}

glm::vec4 in_body(const Globe& globe, const Ball& ball) {
  return {to_floats(globe.pose.axes.to_local(ball.centre) / globe.drawn.radius),
          ball.radius / globe.drawn.radius};
}

gl::Program& set_ray(gl::Program& program, const Eye& eye, const Globe& globe) {
  return program.use()
      .set("eye", -glm::vec3(in_body(globe, globe.drawn)))
      .set("to_ray", to_ray(eye, globe.pose.axes))
      .set("proportions", to_floats(globe.pose.proportions))
      .set("depth_unit", static_cast<float>(globe.drawn.radius / eye.distance()));
}

// With no star, a lamp shines from over the viewer's shoulder.
gl::Program& set_light(gl::Program& program, const Eye& eye, const Globe& globe) {
  const Ball lamp{1e4 * globe.drawn.radius * eye.axes.to_world({-0.5, 0.4, 1}), 0};
  std::array<glm::vec4, most_occluders> occluders{};
  std::ranges::transform(globe.occluders, occluders.begin(),
                         [&](const Ball& ball) { return in_body(globe, ball); });
  return program.set("light", in_body(globe, globe.light.value_or(lamp)))
      .set("occluders", occluders)
      .set("occluder_count", static_cast<int>(globe.occluders.size()));
}

}  // namespace

gl::Program& GlobePass::set_rings(gl::Program& program, const Globe& globe) {
  const std::string name = globe.rings ? globe.name : "";
  if (!ring_maps_.contains(name)) {
    glActiveTexture(GL_TEXTURE15);  // Spare, since making a texture binds it.
    ring_maps_.try_emplace(name, globe.rings ? paint_rings(name) : Image(1, 1), GL_SRGB8_ALPHA8);
  }
  const auto [inner, outer] = globe.rings.value_or(RingSpan{1, 2});
  return program.set("ring_map", ring_maps_.at(name)).set("ring_span", glm::vec2(inner, outer));
}

void GlobePass::draw_body(const Eye& eye, const Globe& globe) {
  const auto rectangle = bounds(eye, globe, reach_of(globe));
  if (!rectangle) return;
  if (globe.kind == Globe::Kind::black_hole) return set_ray(hole_, eye, globe).cover(*rectangle);
  const bool shines = globe.kind == Globe::Kind::star;
  const Skin& skin = skins_.of(globe);
  gl::Program& program = set_ray(shines ? star_ : body_, eye, globe)
                             .set("day_map", skin.day)
                             .set("brightness", static_cast<float>(globe.brightness));
  if (shines) {
    program.set("halo", glm::vec2(globe.glow, globe.corona));
  } else {
    set_rings(set_light(program, eye, globe), globe)
        .set("night_map", skin.night)
        .set("relief_map", skin.relief)
        .set("reddening", globe.reddened ? 1.0F : 0.0F)
        .set("gloss", globe.look.terrain == Terrain::living ? 1.0F : 0.0F);
  }
  program.cover(*rectangle);
}

void GlobePass::draw_air(const Eye& eye, const Globe& globe) {
  const Air& air = globe.look.air;
  const auto rectangle = bounds(eye, globe, 1 + air.height);
  if (globe.kind != Globe::Kind::lit || air.depth == 0 || globe.pixels < least_air_pixels ||
      !rectangle)
    return;
  set_light(set_ray(air_, eye, globe), eye, globe)
      .set("air_depth", air.depth * tint(air.colour) * tint(air.colour))
      .set("air_height", air.height)
      .cover(*rectangle);
}

void GlobePass::draw_rings(const Eye& eye, const Globe& globe) {
  const auto rectangle = globe.rings ? bounds(eye, globe, globe.rings->outer) : std::nullopt;
  if (!rectangle) return;
  set_rings(set_light(set_ray(rings_, eye, globe), eye, globe), globe).cover(*rectangle);
}

void GlobePass::draw(const Picture& picture, bool wait_for_maps) {
  std::vector<Globe> in_sight;
  std::ranges::copy_if(picture.globes, std::back_inserter(in_sight), [&](const Globe& globe) {
    return bounds(picture.eye, globe, std::max<double>(reach_of(globe), corona_reach)).has_value();
  });
  skins_.update(in_sight, wait_for_maps);
  glDepthMask(GL_TRUE);
  for (const Globe& globe : in_sight) draw_body(picture.eye, globe);
  glDepthMask(GL_FALSE);
  for (const Globe& globe : in_sight) draw_air(picture.eye, globe);
  for (const Globe& globe : in_sight) draw_rings(picture.eye, globe);
}

}  // namespace orrery::client
