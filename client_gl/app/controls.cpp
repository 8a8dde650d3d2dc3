#include "app/controls.hpp"

#include <boost/algorithm/string/predicate.hpp>

#include "app/keys.hpp"
#include "app/verbs.hpp"
#include "view/bodies.hpp"

namespace orrery::client {
namespace {

constexpr double click_slack = 4;  // Pixels at a scale of 1.
constexpr double double_click_seconds = 0.4;
constexpr double radians_per_pixel = 0.005;
constexpr double zoom_per_notch = 1.25;

// Escape backs out of one thing at a time.
void back_out(App& app) {
  if (app.spawner.dragging()) return app.spawner.cancel();
  for (const Layer layer : {Layer::palette, Layer::keys, Layer::spawner, Layer::scenes}) {
    if (std::exchange(app.layers[layer], false)) return;
  }
  app.visit().select(std::nullopt);
}

void press_key(App& app, const std::string& key) {
  if (key == "Escape") return back_out(app);
  for (const Binding& binding : key_table) {
    if (boost::iequals(binding.key, key == " " ? "Space" : key))
      perform(app, std::string(binding.line));
  }
}

// The height above the ground is what scales, so that a surface is neared gently.
void zoom(Visit& visit, double notches) {
  const auto followed = visit.followed();
  const double radius = followed ? visit.player.moment().roster().radii[*followed] : 0;
  visit.camera.zoom_to(radius + (visit.camera.wanted_distance() - radius) *
                                    std::pow(zoom_per_notch, -notches));
}

}  // namespace

void Controls::handle(App& app, const Input& input) {
  if (input.kind == Input::Kind::drop) return perform(app, "open " + input.key);
  if (input.kind == Input::Kind::key || input.kind == Input::Kind::text)
    return press_key(app, input.key);
  if (app.composer.picture().eye.viewport.empty()) return;
  if (input.kind == Input::Kind::press) press(app, input);
  if (input.kind == Input::Kind::move) move(app, input);
  if (input.kind == Input::Kind::release) release(app, input);
  if (input.kind == Input::Kind::wheel && app.spawner.dragging())
    app.spawner.scale_mass(input.notches);
  if (input.kind == Input::Kind::wheel && !app.spawner.dragging())
    zoom(app.visit(), input.notches * (input.shift ? 4 : 1));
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
