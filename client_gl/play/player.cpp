#include "play/player.hpp"

#include <algorithm>

#include "orrery/error.hpp"
#include "words/language.hpp"

namespace orrery::client {
namespace {

constexpr double most_steps = 1e15;

bool is_spawn(const Action& action) { return std::holds_alternative<Spawn>(action); }

constexpr double same_moment = 1e-7;  // Of a step.

std::optional<Stamp> last_passage(const Trip& trip, const Moment& here) {
  const std::vector<Leg>& legs = here.segment().records.legs;
  Duration end = here.time();
  for (auto leg = legs.rbegin(); leg != legs.rend(); ++leg) {
    if (leg->step > here.stamp().step) continue;
    double steps = (trip.time - leg->time).tu / leg->dt;
    if (std::abs(steps - std::round(steps)) < same_moment) steps = std::round(steps);
    const double length = (end - leg->time).tu / leg->dt;
    if ((leg->dt < 0) == trip.backward && steps >= 0 && steps < length - same_moment)
      return advanced({leg->step}, steps);
    end = leg->time;
  }
  return std::nullopt;
}

// The stamp to go to next, which is `here` on arrival. Empty if time has to turn around first.
// A time that the run has already passed is found again exactly; any other is integrated to.
std::optional<Stamp> next_stop(const Trip& trip, const Moment& here, const Log& log) {
  const Stamp now = here.stamp();
  const bool right_way = (here.segment().dt < 0) == trip.backward;
  std::optional<Stamp> ahead = here.segment().world->stamp_at(trip.time);
  if (!ahead && std::abs((trip.time - here.time()).tu / here.segment().dt) <= same_moment)
    ahead = now;
  if (!ahead || !right_way) {
    if (const auto past = last_passage(trip, here)) return past;
    // To turn on a whole step beyond the time, as `orrery run` does.
    if (ahead && ahead->fraction > 0) ahead = Stamp{ahead->step + 1};
    if (!ahead || steps_between(now, *ahead) <= same_moment) return std::nullopt;
  }
  const auto change = std::ranges::find_if(log, [&](const Entry& entry) {
    return entry.stamp > now && std::holds_alternative<SetStep>(entry.action);
  });
  return change != log.end() ? std::min(*ahead, change->stamp) : ahead;
}

}  // namespace

Player::Player(Scene scene, const PlayerOptions& options)
    : pace(options.limits),
      scene_(std::move(scene)),
      branches_(scene_),
      goal_(Stamp{}),
      physics_(scene_, options.execution, options.rewind_memory, options.archive) {
  while (!settle(1)) {
  }
}

void Player::update(double frame_seconds) {
  const bool playing = !paused && !busy();
  const Duration earlier = moment().time();
  collect(0);
  if (busy()) {
    pursue();
  } else if (!paused && frame_seconds > 0) {
    play(frame_seconds);
  }
  // The margin lets a job that has just used up its budget hand in its segment.
  if (job_ == Job::play || job_ == Job::goal) collect(1.25 * pace.limits().budget);
  if (playing) pace.note_frame((moment().time() - earlier).tu * units::tu_s, frame_seconds);
}

// However fast time runs, it stops at a script's `pause` or an event of the scene's stop_on.
void Player::show_in_play(std::shared_ptr<const Segment> segment, const Stamp& at) {
  if (busy()) return;
  std::optional<Stamp> stop;
  for (const auto* events : {&segment->records.messages, &segment->records.events}) {
    for (const Event& event : *events) {
      if (event.stamp > shown_ && event.stamp <= stop.value_or(at) &&
          ((event.kind == Event::Kind::cue && event.text == "pause") ||
           std::ranges::count(scene_.stop_on, event.kind) > 0))
        stop = event.stamp;
    }
  }
  if (!stop) return show(std::move(segment), at);
  paused = true;
  set_goal(*stop);
}

void Player::play(double frame_seconds) {
  if (!segment_->stopped.empty()) {
    paused = true;
    return;
  }
  const Stamp wish = advanced(shown_, pace.steps_due(frame_seconds, segment_->dt));
  if (!segment_->covers(wish) && following_) {
    const Stamp next = segment_->next;
    show_in_play(std::exchange(following_, nullptr), next);
    show_up_to(wish);
  } else if (!segment_->covers(wish) && !physics_.busy()) {
    post(Job::play, wish);
  } else {
    show_up_to(wish);
  }
  if (pace.step_exceeds_budget() && !busy() && !physics_.busy() && !following_ &&
      segment_->stopped.empty()) {
    post(Job::prefetch, segment_->next);
  }
}

void Player::show_up_to(const Stamp& wish) {
  const Stamp last{segment_->step, std::nextafter(segment_->end, 0.0)};
  show_in_play(segment_, std::max(shown_, std::min(wish, last)));
}

void Player::pursue() {
  if (trip_ && !goal_) {
    const auto stop = next_stop(*trip_, moment(), *branches_.current().log);
    if (stop == shown_ || (!segment_->stopped.empty() && stop > shown_)) {
      trip_.reset();
    } else if (!stop) {
      record(SetStep{-dt()});
    } else if (segment_->covers(*stop)) {
      show(segment_, *stop);
      trip_.reset();
    } else {
      set_goal(*stop);
    }
  }
  if (goal_ && !physics_.busy()) post(Job::goal, *goal_);
}

void Player::post(Job job, const Stamp& goal) {
  job_ = job;
  since_post_ = {};
  physics_.post(branches_.current().log, tracking_, goal,
                job == Job::play ? pace.limits().budget : HUGE_VAL);
}

void Player::collect(double wait_seconds) {
  auto result = physics_.collect(wait_seconds);
  if (!result) return;
  Reply& reply = result->reply;
  pace.note_cost(reply.steps, result->seconds);
  const Job job = std::exchange(job_, Job::unwanted);
  if (job == Job::prefetch && reply.at == segment_->next) following_ = reply.segment;
  if (job == Job::goal) {
    if (!reply.segment->stopped.empty()) trip_.reset();
    goal_.reset();
    show(reply.segment, reply.at);
  }
  // A play that was given up early may lie behind, if it had to start from a checkpoint.
  if (job == Job::play && !paused && reply.at >= shown_) show_in_play(reply.segment, reply.at);
}

void Player::show(std::shared_ptr<const Segment> segment, const Stamp& at) {
  const bool same_bodies = segment_ && segment_->roster == segment->roster;
  segment_ = std::move(segment);
  if (!same_bodies) repaint();
  shown_ = at;
  branches_.reach(at);
}

void Player::repaint() {
  roster_ = segment_->roster;
  if (paints_.empty()) return;
  auto roster = std::make_shared<Roster>(*roster_);
  for (const auto& [body, colour] : paints_) {
    if (const auto i = roster->index_of(body)) roster->colours[*i] = colour;
    roster->painted.push_back(body);
  }
  roster_ = std::move(roster);
}

void Player::paint(BodyId body, Colour colour) {
  paints_[body] = colour;
  repaint();
}

void Player::restore(const Version& version) {
  branches_.restore(version.branches);
  paints_ = version.paints;
  repaint();
  seek(version.at);
}

bool Player::is_changed() const {
  return !paints_.empty() || std::ranges::any_of(*branches_.current().log, [&](const Entry& entry) {
    const auto* change = std::get_if<SetStep>(&entry.action);
    if (change == nullptr) return !std::holds_alternative<Signal>(entry.action);
    return std::abs(change->dt) != std::abs(scene_.settings.dt);
  });
}

void Player::set_goal(const Stamp& goal) {
  goal_ = goal;
  following_.reset();
  job_ = Job::unwanted;
  physics_.hurry();
}

bool Player::settle(double seconds) {
  const Stopwatch watch;
  while (busy() && watch.seconds() < seconds) {
    pursue();
    if (goal_) collect(seconds - watch.seconds());
  }
  return !busy();
}

double Player::dt() const {
  const Log& log = *branches_.current().log;
  for (auto entry = log.rbegin(); entry != log.rend() && entry->stamp >= shown_; ++entry) {
    const auto* change = std::get_if<SetStep>(&entry->action);
    if (change != nullptr && entry->stamp == shown_) return change->dt;
  }
  return segment_->dt;
}

void Player::record(const Action& action) {
  branches_.add(shown_, action);
  set_goal(shown_);
}

std::optional<BodyId> Player::act(const Action& action) {
  if (trip_ || (goal_ && goal_ != shown_)) {
    throw InputError(tr("time is still on its way to another moment"));
  }
  World({}, {}, {.threads = 1}).submit({Stamp{1}, action});  // Throws if it is malformed.
  record(action);
  if (!is_spawn(action)) return std::nullopt;
  const auto spawns = std::ranges::count_if(scene_.commands, is_spawn, &Command::action) +
                      std::ranges::count_if(*branches_.current().log, is_spawn, &Entry::action);
  const auto id = static_cast<BodyId>(std::ssize(scene_.bodies) + spawns - 1);
  paints_.erase(id);  // That of a body on another branch.
  return id;
}

void Player::seek(const Stamp& stamp) {
  if (static_cast<double>(stamp.step) > most_steps)
    throw InputError(tr("that is too many steps away"));
  trip_.reset();
  set_goal(stamp);
}

void Player::travel(const Trip& trip) {
  if (!(std::abs((trip.time - moment().time()).tu / dt()) < most_steps)) {
    throw InputError(tr("that is too many steps away"));
  }
  trip_ = trip;
  set_goal(shown_);
}

void Player::step_by(std::int64_t count) {
  paused = true;
  if (trip_) return;
  const Stamp from = goal_.value_or(shown_);
  if ((count > 0) == (dt() > 0)) return seek({from.step + std::abs(count)});
  const std::int64_t step = from.step - std::abs(count) + (from.fraction > 0 ? 1 : 0);
  const std::vector<Leg>& legs = segment_->records.legs;
  const Leg& leg = *std::prev(std::ranges::upper_bound(legs, from.step, {}, &Leg::step));
  if (step >= leg.step) return seek({step});
  travel({leg.time + (step - leg.step) * Duration{leg.dt}, dt() < 0});
}

void Player::choose_branch(std::size_t index) {
  branches_.choose(index);
  seek(branches_.current().frontier);
}

void Player::undo_from(const Stamp& stamp) {
  branches_.part_before(stamp);
  seek(stamp);
}

void Player::track(const Tracking& tracking) {
  if (std::exchange(tracking_, tracking).frames != tracking.frames && !busy()) set_goal(shown_);
}

void Player::stop_here() {
  trip_.reset();
  physics_.hurry();
}

World Player::exact_world() const {
  Cursor cursor = *segment_->before;
  cursor.submit(*branches_.current().log, {std::numeric_limits<std::int64_t>::max()});
  return std::move(cursor.world).ahead(shown_.fraction);
}

Scene Player::recording() const {
  Scene scene = scene_;
  for (const Entry& entry : *branches_.current().log) {
    scene.commands.push_back({entry.stamp, entry.action});
  }
  BodyId id = 0;
  const auto paint_next = [&](Body& body) {
    if (const auto found = paints_.find(id++); found != paints_.end()) body.colour = found->second;
  };
  std::ranges::for_each(scene.bodies, paint_next);
  for (Command& command : scene.commands) {
    if (auto* spawn = std::get_if<Spawn>(&command.action)) paint_next(spawn->body);
  }
  scene.start.reset();
  scene.stop_on.clear();
  scene.end = shown_;
  scene.view.opens_at = View::Opening::end;
  return scene;
}

}  // namespace orrery::client
