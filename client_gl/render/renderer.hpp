// Draws a whole picture with OpenGL.
#pragma once

#include "render/globes.hpp"
#include "render/marks.hpp"

namespace orrery::client {

// Draws a picture in linear light, and then blooms and tone maps it.
class Renderer {
 public:
  // A window shows what it has while maps are on their way; a file waits for them.
  Renderer(Packs& packs, bool wait_for_maps) : wait_for_maps_(wait_for_maps), globes_(packs) {}

  // Each at its place in the whole: the target, or with none the window. Leaves that bound.
  void draw(const std::vector<const Picture*>& pictures, const Viewport& whole,
            const gl::Target* target);

 private:
  void resize(const Viewport& viewport);
  void draw_scene(const Picture& picture);
  void bloom();

  bool wait_for_maps_;
  GlobePass globes_;
  MarkPass marks_;
  gl::Program shrink_{"quad.vert", {"shrink.frag"}};
  gl::Program spread_{"quad.vert", {"spread.frag"}};
  gl::Program tone_{"quad.vert", {"tone.frag"}};
  gl::VertexArray no_vertices_;
  std::vector<gl::Target> levels_;  // The scene, and then ever smaller blurs of it.
};

}  // namespace orrery::client
