#include "studio.hpp"

#include "launch.hpp"

namespace orrery::client {
namespace {

constexpr int layout_passes = 3;  // Panels find their sizes over this many.

}  // namespace

Studio::Studio(const cli::Arguments& arguments, const Preferences& preferences)
    : packs_(read_packs(arguments)), viewport_(read_picture_size(arguments, preferences)) {}

Image Studio::shoot(App& app, bool with_panels) {
  const bool had_panels =
      std::exchange(app.shown(Layer::panels), with_panels && app.shown(Layer::panels));
  renderer_.draw(app.compose_all(viewport_, true), viewport_, &target_);
  std::deque<Input> no_input;
  for (int pass = 1; pass <= layout_passes; ++pass) {
    shell_.begin(viewport_, 1.0 / Film::frames_per_second, no_input, false);
    panels_.draw(app, 0);
    pass == layout_passes ? shell_.end() : ImGui::EndFrame();
  }
  app.shown(Layer::panels) = had_panels;
  Image image = gl::read_pixels(viewport_.width, viewport_.height);
  std::ranges::for_each(packs_.take_warnings(), cli::warn);
  for (const std::string& complaint : complaints_.take()) cli::warn("OpenGL: " + complaint);
  return image;
}

}  // namespace orrery::client
