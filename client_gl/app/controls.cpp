#include "app/controls.hpp"

#include <boost/algorithm/string/trim.hpp>

#include "app/verbs.hpp"
#include "orrery/error.hpp"
#include "view/bodies.hpp"

namespace orrery::client {
namespace {

constexpr double click_slack = 4;  // Pixels at a scale of 1.
constexpr double double_click_seconds = 0.4;
constexpr double radians_per_pixel = 0.005;

void press_key(App& app, const Input& input) {
  if (app.menu.is_open()) return app.menu.press(app, input);
  if (input.kind == Input::Kind::paste) return;
  if (const auto act = app.preferences.keys.find(key_of(input), Scope::scene))
    perform(app, action_of(*act).line);
}

// Empty unless the line is the name of a key that does something.
std::optional<Act> action_of_key(const App& app, const std::string& line) {
  try {
    return app.preferences.keys.find(parse_key(boost::trim_copy(line)), Scope::scene);
  } catch (const InputError&) {
    return std::nullopt;
  }
}

}  // namespace

void take_line(App& app, const std::string& line) {
  app.announcer.attend();
  if (app.menu.is_open() && app.menu.read(app, line)) return;
  const auto act = is_command(line) ? std::nullopt : action_of_key(app, line);
  perform(app, act ? action_of(*act).line : line);
}

void Controls::handle(App& app, const Input& input) {
  if (input.kind != Input::Kind::move && input.kind != Input::Kind::wheel) app.announcer.attend();
  if (input.kind == Input::Kind::drop) return perform(app, "open " + input.key);
  if (input.is_keystroke()) return press_key(app, input);
  if (input.kind == Input::Kind::press) app.menu.close();
  if (app.composer.picture().eye.viewport.empty()) return;
  if (input.kind == Input::Kind::press) press(app, input);
  if (input.kind == Input::Kind::move) move(app, input);
  if (input.kind == Input::Kind::release) release(app, input);
  if (input.kind == Input::Kind::wheel && app.spawner.dragging())
    app.spawner.scale_mass(input.notches);
  if (input.kind == Input::Kind::wheel && !app.spawner.dragging())
    app.visit().zoom(input.notches * (input.shift ? 4 : 1));
}

void Controls::press(App& app, const Input& input) {
  if (held_) return;
  const Eye eye = app.visit().camera.eye(app.composer.picture().eye.viewport);
  held_ = input;
  last_ = input.at;
  dragged_ = input.button == Input::left && (app.layers[Layer::spawner] || input.shift);
  if (dragged_) app.spawner.press(app.visit(), eye, eye.viewport.to_pixels(input.at));
}

void Controls::move(App& app, const Input& input) {
  if (!held_) return;
  Visit& visit = app.visit();
  const Eye eye = visit.camera.eye(app.composer.picture().eye.viewport);
  const PixelPoint from = eye.viewport.to_pixels(last_);
  const PixelPoint to = eye.viewport.to_pixels(input.at);
  if (!dragged_ && gap(from, to) < click_slack * eye.viewport.scale) return;
  dragged_ = true;
  last_ = input.at;
  if (app.spawner.dragging()) {
    app.spawner.drag(visit, eye, to);
  } else if (held_->button == Input::middle || held_->control) {
    visit.camera.pan_by((from.x - to.x) / eye.focal_length(), (to.y - from.y) / eye.focal_length());
  } else {
    const double rate = radians_per_pixel / eye.viewport.scale;
    visit.camera.turn_by(rate * (to.x - from.x), rate * (to.y - from.y));
  }
}

void Controls::release(App& app, const Input& input) {
  if (!held_ || held_->button != input.button) return;
  held_.reset();
  if (const auto draft = app.spawner.draft(app.visit())) {
    app.spawner.cancel();
    add_body(app.visit(), draft->body);
  } else if (!dragged_ && input.button == Input::left) {
    click(app, input);
  }
}

void Controls::click(App& app, const Input& input) {
  Visit& visit = app.visit();
  const auto earlier = std::exchange(last_click_, std::nullopt);
  if (earlier && input.seconds - earlier->second < double_click_seconds)
    return visit.approach(earlier->first);
  const auto body = pick(app.compose(app.composer.picture().eye.viewport, false),
                         visit.player.moment(), input.at);
  visit.select(body);
  if (body) last_click_ = {*body, input.seconds};
}

}  // namespace orrery::client
