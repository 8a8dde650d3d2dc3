#include "app/visit.hpp"

#include "orrery/error.hpp"

namespace orrery::client {

std::vector<Event> History::observe(const Moment& moment) {
  const Segment& segment = moment.segment();
  const Stamp now = moment.stamp();
  std::vector<Event> news;
  std::size_t at_seen = 0;
  std::size_t at_now = 0;
  for (const Event& message : segment.records.messages) {  // Those that a flood has pushed out.
    if (message.stamp > seen_ && message.stamp <= now &&
        message.stamp < segment.records.events[0].stamp)
      news.push_back(message);
  }
  for (const Event& event : segment.records.events) {
    if (event.stamp > now) break;
    if (event.stamp == now) ++at_now;
    if (event.stamp > seen_ || (event.stamp == seen_ && ++at_seen > events_at_seen_))
      news.push_back(event);
  }
  seen_ = now;
  events_at_seen_ = at_now;

  const Stamp step{now.step};
  while (!samples_.empty() && samples_.back().stamp > step) samples_.pop_back();
  if (segment.energy_error && (samples_.empty() || samples_.back().stamp < step)) {
    samples_.push_back({step, *segment.energy_error});
  }
  return news;
}

Visit::Visit(Scene scene, const PlayerOptions& options)
    : player(std::move(scene), options), views{Viewpoint(player)} {}

std::vector<Event> Visit::update(double seconds) {
  track();
  player.update(seconds);
  const Moment moment = player.moment();
  std::vector<Event> news = history.observe(moment);
  bursts.age(seconds);
  if (!player.paused && !calm) seconds_played += seconds;
  for (const Event& event : news) {
    for (Viewpoint& each : views) each.hand_over(event);
    // One that was skipped over gets no sparks.
    const double age = std::abs((moment.time() - event.time).tu) * units::tu_s;
    if (!calm && age <= std::max(player.pace.asked(), std::abs(player.dt()) * units::tu_s))
      bursts.add(event);
  }
  opening = std::min(opening, moment.stamp());
  for (Viewpoint& each : views) {
    each.update(seconds);
    if (calm) each.camera.arrive();
  }
  return news;
}

void Visit::track() {
  Tracking tracking{{}, {}};
  for (const Viewpoint& each : views) {
    if (const auto& body = each.selected_id()) tracking.selected.push_back(*body);
    if (std::ranges::count(tracking.frames, each.frame()) == 0)
      tracking.frames.push_back(each.frame());
  }
  player.track(tracking);
}

void Visit::split(std::size_t count) {
  Viewpoint copy = view();
  if (current_view >= count) views[current_view = count - 1] = copy;
  copy.craft.reset();
  views.resize(count, copy);
}

void Visit::take_views(const Visit& other) {
  views.clear();
  for (const Viewpoint& each : other.views) views.emplace_back(each, player);
  current_view = other.current_view;
  track();
}

void Visit::rewind_to(const Event& event) {
  player.paused = true;
  player.seek(event.stamp);
  view().select(event.body);
}

std::optional<BodyId> Visit::edit(const Action& action) {
  std::optional<BodyId> id;
  change([&] { id = player.act(action); });
  return id;
}

void Visit::change(const std::function<void()>& work) {
  Player::Version before = player.version();
  work();
  earlier_.push_back(std::move(before));
  later_.clear();
  unsaved = true;
}

void Visit::move_version(Versions& from, Versions& to) {
  to.push_back(player.version());
  player.paused = true;
  player.restore(from.back());
  from.pop_back();
  unsaved = player.is_changed();
}

void Visit::undo() {
  if (earlier_.empty()) throw InputError(tr("there is nothing to undo"));
  move_version(earlier_, later_);
}

void Visit::redo() {
  if (later_.empty()) throw InputError(tr("there is nothing to redo"));
  move_version(later_, earlier_);
}

bool Visit::is_piloted(std::optional<BodyId> craft) const {
  return craft && std::ranges::count(views, craft, &Viewpoint::craft) > 0;
}

}  // namespace orrery::client
