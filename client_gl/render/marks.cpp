#include "render/marks.hpp"

#include "assets/painters.hpp"
#include "assets/stars.hpp"
#include "view/sky_lights.hpp"

namespace orrery::client {
namespace {

constexpr int milky_way_width = 1536;

std::vector<Dot> star_dots() {
  std::vector<Dot> dots;
  for (const auto& [direction, magnitude, colour] : bright_stars())
    dots.push_back(star_dot(to_floats(direction), magnitude, colour));
  return dots;
}

gl::Program& set_view(gl::Program& program, const Eye& eye) {
  const glm::mat3 axes(to_floats(eye.axes.x), to_floats(eye.axes.y), to_floats(eye.axes.z));
  return program.use().set("to_view", glm::transpose(axes)).set("lens", lens_of(eye));
}

void attach_dots(gl::VertexArray& array, const gl::Buffer& buffer) {
  array.attach(buffer, sizeof(Dot),
               {{0, 3, GL_FLOAT, offsetof(Dot, position)},
                {1, 1, GL_FLOAT, offsetof(Dot, size)},
                {2, 4, GL_UNSIGNED_BYTE, offsetof(Dot, colour)}});
}

}  // namespace

MarkPass::MarkPass()
    : painting_(std::async(std::launch::async, paint_milky_way, Brush{milky_way_width, 7, {}})) {
  const std::vector<Dot> stars = star_dots();
  star_count_ = stars.size();
  star_buffer_.upload(stars);
  attach_dots(star_array_, star_buffer_);
  attach_dots(dot_array_, dot_buffer_);
  swarm_array_.attach(swarm_buffer_, sizeof(glm::vec3), {{0, 3, GL_FLOAT, 0}});
  swarm_array_.attach(colour_buffer_, sizeof(Colour), {{2, 3, GL_UNSIGNED_BYTE, 0}});
  face_array_.attach(face_buffer_, sizeof(Corner),
                     {{0, 3, GL_FLOAT, offsetof(Corner, position)},
                      {1, 4, GL_UNSIGNED_BYTE, offsetof(Corner, colour)}});
  line_array_.attach(line_buffer_, sizeof(LineSegment),
                     {{0, 3, GL_FLOAT, offsetof(LineSegment, from)},
                      {1, 3, GL_FLOAT, offsetof(LineSegment, to)},
                      {2, 4, GL_UNSIGNED_BYTE, offsetof(LineSegment, from_colour)},
                      {3, 4, GL_UNSIGNED_BYTE, offsetof(LineSegment, to_colour)},
                      {4, 1, GL_FLOAT, offsetof(LineSegment, width)}},
                     true);
}

void MarkPass::draw_dots(const Eye& eye, const gl::VertexArray& array, std::size_t count,
                         glm::vec2 gain, float perspective) {
  array.bind();
  set_view(dots_, eye).set("gain", gain).set("perspective", perspective).draw(GL_POINTS, count);
}

void MarkPass::draw_sky(const Picture& picture, bool wait_for_map) {
  const Eye& eye = picture.eye;
  if (picture.milky_way > 0 && painting_.valid() &&
      (wait_for_map || painting_.wait_for(std::chrono::seconds(0)) == std::future_status::ready)) {
    milky_way_.emplace(painting_.get(), GL_SRGB8_ALPHA8);
  }
  if (picture.milky_way > 0 && milky_way_) {
    sky_.use()
        .set("sky_map", *milky_way_)
        .set("brightness", static_cast<float>(picture.milky_way))
        .set("to_ray", to_ray(eye, galactic_axes()))
        .cover();
  }
  if (picture.stars) draw_dots(eye, star_array_, star_count_, {eye.viewport.scale, 1}, 0);
}

void MarkPass::draw_landscape(const Eye& eye, const Landscape& landscape) {
  landscape_.use()
      .set("to_ray", to_ray(eye, landscape.horizon))
      .set("sun", to_floats(landscape.sun))
      .set("zenith", landscape.zenith)
      .set("rim", landscape.rim)
      .set("dusk", landscape.dusk)
      .set("all_round", landscape.all_round)
      .set("halo", landscape.halo)
      .set("soil", landscape.soil)
      .cover();
}

void MarkPass::draw(const Picture& picture) {
  const Eye& eye = picture.eye;
  if (!picture.corners.empty()) {
    face_buffer_.upload(picture.corners);
    face_array_.bind();
    set_view(faces_, eye).draw(GL_TRIANGLES, picture.corners.size());
  }
  line_buffer_.upload(picture.segments);
  line_array_.bind();
  set_view(lines_, eye)
      .set("half_size", glm::vec2(eye.viewport.width, eye.viewport.height) / 2.0F)
      .draw(GL_TRIANGLE_STRIP, 4, picture.segments.size());

  if (!picture.swarm.empty()) {
    if (coloured_.lock() != picture.swarm_colours) colour_buffer_.upload(*picture.swarm_colours);
    coloured_ = picture.swarm_colours;
    swarm_buffer_.upload(picture.swarm);
    // Their light adds up, so each of many is fainter.
    const double light = std::min(45 / std::sqrt(picture.swarm.size()), 1.0);
    glVertexAttrib1f(1, 1);
    glBlendFunc(GL_ONE, GL_ONE);
    draw_dots(eye, swarm_array_, picture.swarm.size(), {(1.5 + light) * eye.viewport.scale, light},
              1);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
  }
  dot_buffer_.upload(picture.dots);
  draw_dots(eye, dot_array_, picture.dots.size(), {1, 1.3F}, 0);
}

}  // namespace orrery::client
