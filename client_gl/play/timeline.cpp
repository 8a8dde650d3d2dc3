#include "play/timeline.hpp"

#include <algorithm>

#include "orrery/error.hpp"
#include "orrery/internal/slices.hpp"

namespace orrery::client {
namespace {

constexpr double batch_seconds = 0.5e-3;
constexpr double least_checkpoint_seconds = 4e-3;
constexpr double overhead = 0.1;     // The share of the time that each of the two may take.
constexpr double negligible = 1e-4;  // Seconds.

}  // namespace

Timeline::Timeline(const Scene& scene, const Execution& execution, std::size_t memory,
                   const std::string& archive)
    : live_(make_world(scene, execution), static_cast<BodyId>(scene.bodies.size())),
      checkpoints_(std::make_shared<const Cursor>(live_), memory),
      first_budget_(live_.world) {
  if (archive.empty()) return;
  try {
    // It is of no use if the run sets out in another way than the archived one.
    Archive opened(archive, execution);
    if (opened.size() > 0 && opened.record(0).world.settings().dt == live_.world.settings().dt)
      archive_ = std::move(opened);
  } catch (const InputError&) {
    archive_.reset();  // Every moment can still be computed from the scene.
  }
}

void Timeline::adopt(const std::shared_ptr<const Log>& log) {
  if (log == log_) return;
  const auto [ours, theirs] =
      std::ranges::mismatch(*log_, *log, {}, &Entry::serial, &Entry::serial);
  std::int64_t parting = std::numeric_limits<std::int64_t>::max();
  if (ours != log_->end()) parting = ours->stamp.step;
  if (theirs != log->end()) parting = std::min(parting, theirs->stamp.step);
  const auto shared = static_cast<std::size_t>(ours - log_->begin());
  checkpoints_.forget(parting, shared);
  if (live_.world.now() > Stamp{parting} || live_.submitted > shared) live_is_valid_ = false;
  log_ = log;
}

// Moves on to the latest sound record from step `least` to step `most`, if there is one.
void Timeline::load_record(std::int64_t least, std::int64_t most) {
  if (!archive_ || most < least) return;
  const auto index = archive_->up_to(most);
  if (!index || archive_->up_to(least - 1) == index) return;
  for (std::size_t back = 0; back <= std::min<std::size_t>(*index, 2); ++back) {
    try {
      Record record = archive_->record(*index - back);
      const Stamp now = record.world.now();
      if (now.step < least) return;
      if (record.world.halted()) continue;
      Cursor cursor(std::move(record.world), live_.first_spawned);
      cursor.records.legs = {live_.records.legs.front(),
                             {now.step, cursor.world.time(), cursor.world.settings().dt}};
      cursor.remember(record.events);
      live_ = std::move(cursor);
      return;
    } catch (const InputError&) {
      continue;  // It is damaged.
    }
  }
}

// Ends on a whole step: this one, an earlier one if it is given up, or the one that holds a halt.
void Timeline::seek(std::int64_t step, const Request& request) {
  const Checkpoints::Pointer nearest = checkpoints_.latest_up_to(step);
  const Stamp now = live_.world.now();
  if (!live_is_valid_ || now > Stamp{step} || now.fraction > 0 || now < nearest->world.now()) {
    live_ = *nearest;
    live_is_valid_ = true;
  }
  // A record has no trails, so it is worth loading only if it saves a noticeable time.
  const std::int64_t worthwhile = live_.world.now().step + (batch_ > 1 ? 100 * batch_ : 2);
  load_record(worthwhile, log_->empty() ? step : std::min(step, log_->front().stamp.step));
  live_.submit(*log_, live_.world.now());
  live_.refresh(request.tracking);
  while (live_.world.now().step < step && !live_.world.halted() &&
         request.go_on(live_.world.now().step)) {
    const std::int64_t count = std::min(batch_, step - live_.world.now().step);
    const Stopwatch stepping;
    live_.step(*log_, count);
    const double seconds = stepping.seconds();
    steps_ += count;
    if (seconds > batch_seconds) batch_ = std::max<std::int64_t>(count / 2, 1);
    if (seconds < batch_seconds / 2 && count == batch_) batch_ *= 2;
    energy_debt_ -= seconds;
    checkpoint_debt_ -= seconds;
    if (checkpoint_debt_ <= 0 && !live_.world.halted()) share(request.tracking);
  }
  if (live_.world.now().fraction > 0) seek(live_.world.now().step, {log_, request.tracking});
}

Checkpoints::Pointer Timeline::share(const Tracking& tracking) {
  const Stopwatch copying;
  live_.refresh(tracking);
  auto copy = std::make_shared<const Cursor>(live_);
  checkpoints_.borrow(copy);
  if (checkpoint_debt_ <= 0) {
    checkpoints_.keep(copy);
    checkpoint_debt_ = std::max(least_checkpoint_seconds, copying.seconds() / overhead);
  }
  return copy;
}

std::optional<double> Timeline::energy_error() {
  if (energy_debt_ > 0) return std::nullopt;
  const Stopwatch measuring;
  const double error = first_budget_.drift_to(Budget(live_.world)).energy;
  energy_debt_ = measuring.seconds() > negligible ? measuring.seconds() / overhead : 0;
  return error;
}

Segment Timeline::segment_at(Stamp& at, const Request& request) {
  const std::int64_t step = live_.world.now().step;
  const bool short_of_goal = step < at.step;
  const Checkpoints::Pointer before = share(request.tracking);
  const auto error = energy_error();
  const Stopwatch stepping;
  const std::vector<Event> events = live_.step_once(*log_);
  ++steps_;
  energy_debt_ -= stepping.seconds();
  checkpoint_debt_ -= stepping.seconds();

  if (short_of_goal) at = live_.world.now().step == step ? live_.world.now() : Stamp{step};
  auto segment = make_segment(before, live_, events, *log_, at.fraction);
  if (!segment) {
    at = {step + 1};
    return segment_at(at, request);
  }
  segment->energy_error = error;
  return std::move(*segment);
}

// A world that has failed cannot be read, so the steps up to the last sound one are taken again.
Segment Timeline::before_failure(const Request& request, Message reason) {
  for (std::int64_t step = live_.world.now().step; step >= 0; --step) {
    live_is_valid_ = false;
    try {
      seek(step, {log_, request.tracking});
      return last_segment(share(request.tracking), reason);
    } catch (const Error&) {
      live_is_valid_ = false;  // A command at that very step is the cause.
    }
  }
  return last_segment(checkpoints_.latest_up_to(0), std::move(reason));
}

Reply Timeline::fetch(const Request& request) {
  adopt(request.log);
  steps_ = 0;
  Reply reply{nullptr, request.goal};
  try {
    seek(request.goal.step, request);
    reply.segment = std::make_shared<const Segment>(segment_at(reply.at, request));
  } catch (const Error& error) {  // Such as the end of an ephemeris.
    reply.segment = std::make_shared<const Segment>(before_failure(request, error.message()));
  }
  if (!reply.segment->stopped.empty()) reply.at = reply.segment->next;
  reply.steps = steps_;
  return reply;
}

}  // namespace orrery::client
