// How the app's viewpoints share the window.
#include "app/app.hpp"

namespace orrery::client {
namespace {

constexpr double lesson_width = 345;  // Points.

// All are of one size, so that the renderer's buffers serve each in turn.
Viewport pane_of(const Viewport& stage, int index, int count) {
  const int rows = count == 4 || (count == 2 && stage.height > 1.3 * stage.width) ? 2 : 1;
  const int columns = count / rows;
  const int width = stage.width / columns;
  const int height = stage.height / rows;
  return stage.part(index % columns * width, index / columns * height, width, height);
}

}  // namespace

void App::arrive() const {
  for (Viewpoint& each : visit_->views) each.update(0), each.camera.arrive();
}

const Picture& App::compose(std::size_t view, const Viewport& viewport, bool wait) {
  Sketch sketch{.tweak = tweak};
  if (view == visit_->current_view) {
    sketch.draft = spawner.draft(*visit_);
    sketch.step = shown(Layer::step) && visit_->player.paused;
  }
  const Question question = question_at(visit_->player.moment());
  if (const auto i =
          question.pushed.empty() ? std::nullopt : visit_->roster().index_named(question.pushed);
      i && !tweak) {
    sketch.tweak = {visit_->roster().ids[*i], Tweak::Key::push, slider / units::speed_km_s};
    sketch.knob = (slider - question.low) / (question.high - question.low);
  }
  composers_[view].safe_colours = preferences.on(Pref::safe_colours);
  return composers_[view].compose(*visit_, visit_->views[view], sketch, viewport, wait);
}

const Picture& App::compose(const Viewport& viewport, bool wait) {
  return compose(visit_->current_view, viewport, wait);
}

// A lesson's panel stands beside the picture, so that it cannot hide its subject.
std::vector<const Picture*> App::compose_all(const Viewport& window, bool wait) {
  const bool in_lesson = shown(Layer::panels) && shown(Layer::lesson);
  const int left =
      in_lesson ? static_cast<int>(std::min(lesson_width * window.scale, 0.5 * window.width)) : 0;
  const Viewport stage = window.part(left, 0, window.width - left, window.height);
  const auto count = static_cast<int>(visit_->views.size());
  std::vector<const Picture*> pictures(visit_->views.size());
  for (std::size_t k = 0; k < pictures.size(); ++k)
    pictures[k] = &compose(k, pane_of(stage, static_cast<int>(k), count), wait);
  return pictures;
}

void App::film_now() {
  if (shoot && capture.is_filming()) answer(capture.take(shoot()));
}

}  // namespace orrery::client
