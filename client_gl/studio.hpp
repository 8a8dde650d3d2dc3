// Draws the client with no window.
#pragma once

#include "cli/arguments.hpp"
#include "gl/loader.hpp"
#include "platform/offscreen.hpp"
#include "render/renderer.hpp"
#include "ui/panels.hpp"

namespace orrery::client {

class Studio {
 public:
  Studio(const cli::Arguments& arguments, const Preferences& preferences);

  Image shoot(App& app, bool with_panels);

 private:
  OffscreenContext context_;
  gl::Complaints complaints_;
  Packs packs_;
  Viewport viewport_;
  gl::Target target_{viewport_.width, viewport_.height, GL_RGBA8};
  Renderer renderer_{packs_, true};
  ui::Shell shell_{packs_.font()};
  ui::Panels panels_;
};

}  // namespace orrery::client
