#include "orrery/run.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <iterator>

#include "orrery/error.hpp"
#include "state/clock.hpp"

namespace orrery {
namespace {

constexpr Stamp never{last_step};

Duration start_of(const Scene& scene) {
  return scene.start ? *scene.start - scene.settings.epoch : Duration{};
}

// From the start, with a duration's sign giving the direction.
std::variant<Steps, Duration> span_of(const Scene& scene) {
  const bool negative_dt = scene.settings.dt < 0;
  if (const auto* steps = std::get_if<Steps>(&scene.end)) {
    if (steps->count < 0) throw InputError("the number of steps must not be negative");
    return *steps;
  }
  if (const auto* stamp = std::get_if<Stamp>(&scene.end)) {
    if (scene.start) throw InputError("the scene ends at a given step, so a start needs a new end");
    if (!(stamp->step >= 0 && stamp->fraction >= 0 && stamp->fraction < 1)) {
      throw InputError("the end is not a step and a fraction of the next");
    }
    return Steps{stamp->step};
  }
  if (const auto* duration = std::get_if<Duration>(&scene.end)) {
    return negative_dt && duration->tu > 0 ? -1 * *duration : *duration;
  }
  const Duration span = (std::get<Date>(scene.end) - scene.settings.epoch) - start_of(scene);
  if (negative_dt && span.tu > 0)
    throw InputError("dt is negative, but the end is after the start");
  return span;
}

// Whether the run goes backward from its start. One of no length keeps going as it came.
bool runs_backward(const Scene& scene) {
  const auto span = span_of(scene);
  const auto* duration = std::get_if<Duration>(&span);
  const bool no_length = duration != nullptr ? duration->tu == 0 : std::get<Steps>(span).count == 0;
  if (no_length && start_of(scene).tu != 0) return start_of(scene).tu < 0;
  return duration != nullptr && !no_length ? duration->tu < 0 : scene.settings.dt < 0;
}

World first_world(Scene& scene, const Execution& execution) {
  const double start = start_of(scene).tu;
  const bool backward = start == 0 ? runs_backward(scene) : start < 0;
  scene.settings.dt = std::copysign(scene.settings.dt, backward ? -1 : 1);
  return make_world(std::move(scene), execution);
}

Stamp after(const Stamp& stamp, std::int64_t times, std::int64_t steps) {
  if (times > 0 && steps >= (last_step - stamp.step) / times) return never;
  return {stamp.step + times * steps, stamp.fraction};
}

// A last sample that misses the end only by how the two were typed, as four times pi/2 misses 2 pi,
// is the end.
bool nearly_at(const Stamp& sample, const Stamp& end) {
  const double short_by =
      static_cast<double>(end.step - sample.step) + (end.fraction - sample.fraction);
  return short_by <= std::min(1e-6, 1e-12 * (static_cast<double>(end.step) + end.fraction));
}

}  // namespace

Run::Run(Scene scene, std::optional<Interval> every, const Execution& execution)
    : start_(start_of(scene)),
      span_(span_of(scene)),
      end_fraction_(std::holds_alternative<Stamp>(scene.end) ? std::get<Stamp>(scene.end).fraction
                                                             : 0),
      backward_(runs_backward(scene)),
      every_(every),
      world_(first_world(scene, execution)) {
  if (every_) {
    auto* duration = std::get_if<Duration>(&*every_);
    if (duration != nullptr ? duration->tu == 0 : std::get<Steps>(*every_).count < 1) {
      throw InputError("the interval between samples must be above zero");
    }
    if (duration != nullptr && (duration->tu < 0) != backward_) *duration = -1 * *duration;
  }
  if (planned_steps() >= static_cast<double>(last_step) / 2) {
    throw InputError(fmt::format("the run would take {:.3g} steps of {}", planned_steps(),
                                 to_string(Duration{world_.settings().dt})));
  }
}

double Run::planned_steps() const {
  const double dt = std::abs(world_.settings().dt);
  const auto* steps = std::get_if<Steps>(&span_);
  const double length = steps != nullptr ? static_cast<double>(steps->count)
                                         : std::abs(std::get<Duration>(span_).tu) / dt;
  const double now = static_cast<double>(world_.now().step);
  if (!start_stamp_) return now + std::abs((start_ - world_.time()).tu) / dt + length;
  if (steps != nullptr) return static_cast<double>(start_stamp_->step) + length;
  return now + std::abs((start_ + std::get<Duration>(span_) - world_.time()).tu) / dt;
}

double Run::progress() const {
  return done_ ? 1 : static_cast<double>(world_.now().step) / std::max(planned_steps(), 1.0);
}

std::int64_t Run::steps() const {
  return start_stamp_ ? world_.now().step - start_stamp_->step : 0;
}

// A time that lies behind may yet be reached, if a command turns the world around.
Stamp Run::reach(const Duration& time) const {
  const auto stamp = world_.stamp_at(time);
  if (!stamp && !world_.next_command()) {
    throw InputError(
        "the scene's commands turn time away from the end of the run; end it by steps");
  }
  return stamp.value_or(never);
}

Stamp Run::end_stamp() const {
  if (const auto* steps = std::get_if<Steps>(&span_)) {
    const Stamp end = after(start_stamp_.value(), 1, steps->count);
    return {end.step, end.fraction + end_fraction_};
  }
  return reach(start_ + std::get<Duration>(span_));
}

Stamp Run::sample_stamp() const {
  if (!every_) return never;
  if (const auto* steps = std::get_if<Steps>(&*every_)) {
    return after(start_stamp_.value(), samples_, steps->count);
  }
  return world_.stamp_at(start_ + samples_ * std::get<Duration>(*every_)).value_or(never);
}

// A command may change dt and so move the target. Hence steps stop after each one.
bool Run::step_toward(const Stamp& target, std::int64_t& budget) {
  const std::int64_t now = world_.now().step;
  if (target.step <= now) return true;
  const Stamp command = world_.next_command().value_or(never);
  const std::int64_t count =
      std::min({budget, target.step - now, std::max<std::int64_t>(command.step - now, 1)});
  world_.step(count);
  budget -= count;
  return false;
}

bool Run::approach_start(std::int64_t& budget) {
  const Stamp target = reach(start_);
  if (!step_toward(target, budget)) return false;
  const double dt = world_.settings().dt;
  if (start_.tu != 0 && (dt < 0) != backward_) {
    // Turn around on a whole step, with the start ahead.
    if (target.fraction > 0) world_.step();
    if (world_.halted()) return false;
    world_.submit({world_.now(), SetStep{-dt}});
  }
  start_stamp_ = reach(start_);
  return true;
}

const World* Run::advance(std::int64_t max_steps) {
  if (done_) return nullptr;
  for (std::int64_t budget = std::max<std::int64_t>(max_steps, 1);;) {
    if (world_.halted()) {
      between_.reset();
      done_ = true;
      return &world_;
    }
    if (start_stamp_ || approach_start(budget)) {
      const Stamp end = end_stamp();
      const Stamp sample = sample_stamp();
      const bool last = nearly_at(sample, end);
      const Stamp target = last ? end : sample;
      if (step_toward(target, budget)) {
        if (const World* found = take_sample(target, last)) {
          ++samples_;
          done_ = last;
          return found;
        }
      }
    }
    if (budget <= 0) return nullptr;
  }
}

const World* Run::take_sample(const Stamp& target, bool last) {
  between_.reset();
  if (target <= world_.now()) return &world_;
  const bool may_end_early = world_.next_command().value_or(never) <= target ||
                             world_.settings().collisions == Collisions::halt;
  if (last && !may_end_early) {
    world_ = std::move(world_).ahead(target.fraction);  // A copy would double the memory.
    return &world_;
  }
  between_ = world_.ahead(target.fraction);
  if (between_->now().step == target.step && !between_->halted()) return &*between_;
  world_.step();  // A halt or a change of dt cuts the step short of the sample.
  return nullptr;
}

std::vector<Event> Run::take_events() {
  std::vector<Event> events = world_.take_events();
  // Events inside a step come again when the step is taken, unless the run ends first.
  if (done_ && between_) std::ranges::move(between_->take_events(), std::back_inserter(events));
  return events;
}

}  // namespace orrery
