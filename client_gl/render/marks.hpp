// Drawing points and lines.
#pragma once

#include <future>

#include "gl/program.hpp"
#include "view/picture.hpp"

namespace orrery::client {

// The sky, the swarm, the markers and the lines: one draw for each, however many there are.
class MarkPass {
 public:
  MarkPass();

  void draw_sky(const Picture& picture, bool wait_for_map);
  void draw(const Picture& picture);
  void draw_landscape(const Eye& eye, const Landscape& landscape);

 private:
  void draw_dots(const Eye& eye, const gl::VertexArray& array, std::size_t count, glm::vec2 gain,
                 float perspective);

  gl::Program sky_{"quad.vert", {"sky.frag"}};
  gl::Program dots_{"dot.vert", {"dot.frag"}};
  gl::Program lines_{"line.vert", {"line.frag"}};
  gl::Program faces_{"face.vert", {"face.frag"}};
  gl::Program landscape_{"quad.vert", {"landscape.frag"}};
  gl::Buffer face_buffer_, star_buffer_, dot_buffer_, swarm_buffer_, colour_buffer_, line_buffer_;
  gl::VertexArray face_array_, star_array_, dot_array_, swarm_array_, line_array_;
  std::size_t star_count_ = 0;
  std::weak_ptr<const std::vector<Colour>> coloured_;  // What is in the buffer.
  std::optional<gl::Texture> milky_way_;
  std::future<Image> painting_;
};

}  // namespace orrery::client
