#include "app/visit.hpp"

#include "app/framing.hpp"

namespace orrery::client {
namespace {

constexpr double zoom_per_notch = 1.25;

}  // namespace

Visit::Visit(Scene scene, const PlayerOptions& options) : player(std::move(scene), options) {
  overview();
  camera.arrive();
}

std::vector<Event> Visit::update(double seconds) {
  player.update(seconds);
  const Moment moment = player.moment();
  std::vector<Event> news = history.observe(moment);
  bursts.age(seconds);
  if (!player.paused && !calm) seconds_played += seconds;
  for (const Event& event : news) {
    hand_over(event);
    // One that was skipped over gets no sparks.
    const double age = std::abs((moment.time() - event.time).tu) * units::tu_s;
    if (!calm && age <= std::max(player.pace.asked(), std::abs(player.dt()) * units::tu_s))
      bursts.add(event);
  }
  opening = std::min(opening, moment.stamp());

  const auto body = followed();
  last_focus_ = focus().position;
  if (!std::exchange(followed_is_there_, body || !followed_) && body) {
    camera.fly_to(last_focus_, camera.wanted_distance());
  }
  camera.update(seconds, last_focus_, axes(), body ? moment.roster().radii[*body] : 0);
  if (calm) camera.arrive();
  return news;
}

void Visit::hand_over(const Event& event) {
  if (event.kind == Event::Kind::crash && event.body == followed_) followed_ = event.other;
  if (event.kind != Event::Kind::merge) return;
  if (event.other == tracking_.selected) select(event.body);
  if (event.other == followed_) followed_ = event.body;
}

void Visit::select(std::optional<BodyId> body) {
  tracking_.selected = body;
  player.track(tracking_);
}

void Visit::follow(std::optional<BodyId> body, double distance) {
  followed_ = body;
  camera.fly_to(focus().position, distance);
}

void Visit::follow(BodyId body) {
  const Moment moment = player.moment();
  const auto i = moment.roster().index_of(body);
  follow(body, std::max(camera.wanted_distance(),
                        i && moment.roster().radii[*i] > 0 ? close_distance(moment, *i) : 0));
}

void Visit::approach(BodyId body) {
  const Moment moment = player.moment();
  const auto i = moment.roster().index_of(body);
  if (!i) return;
  follow(body, close_distance(moment, *i));
  if (const auto side = lit_side(moment, *i)) camera.look_from(*side);
}

void Visit::overview() {
  const Moment moment = player.moment();
  const Roster& roster = moment.roster();
  if (const auto turning = moment.frame(frame())) {
    follow(std::nullopt, 4.2 * turning->separation);
    camera.look_from(turning->axes.to_world(toward(-turn / 4, 65 * degree)));
    return;
  }
  const View& view = player.scene().view;
  const auto centre = central_body(roster);
  follow(centre ? std::optional(roster.ids[*centre]) : std::nullopt,
         view.distance > 0 && view.follow.empty() ? view.distance : overview_distance(roster));
  camera.look_from(toward(-turn / 4, 27 * degree));
}

// The height above the ground is what scales, so that a surface is neared gently.
void Visit::zoom(double notches) {
  const auto body = followed();
  const double radius = body ? player.moment().roster().radii[*body] : 0;
  camera.zoom_to(radius + (camera.wanted_distance() - radius) * std::pow(zoom_per_notch, -notches));
}

void Visit::rewind_to(const Event& event) {
  player.paused = true;
  player.seek(event.stamp);
  select(event.body);
}

void Visit::turn_with(const std::optional<Pair>& pair) {
  tracking_.frame = pair;
  player.track(tracking_);
  camera.reframe(axes());
  if (pair) overview();
}

std::optional<BodyId> Visit::edit(const Action& action) {
  const auto id = player.act(action);
  unsaved = true;
  return id;
}

std::optional<std::size_t> Visit::selected() const {
  return player.moment().roster().index_of(tracking_.selected);
}

std::optional<std::size_t> Visit::followed() const {
  return player.moment().roster().index_of(followed_);
}

Motion Visit::focus() const {
  const Moment moment = player.moment();
  if (const auto i = followed()) return moment.motion(*i);
  if (followed_) return {last_focus_, {}};
  const auto turning = moment.frame(frame());
  return turning ? turning->origin : Motion{};
}

Basis Visit::axes() const {
  const auto turning = player.moment().frame(frame());
  return turning ? turning->axes : Basis{};
}

}  // namespace orrery::client
